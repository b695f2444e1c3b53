import type { Answer, ExactJson, Hookyard } from '@hookyard/sdk/client';
import { DeliveryPanel } from '../deliveries/delivery-panel';
import { useFilters } from '../navigation/filters';
import { Modal } from '../ui/modal';

export function sendTest(
  api: Hookyard,
  id: string,
  data?: ExactJson,
): Promise<Answer<'post', '/v1/webhooks/{id}/test'>> {
  return api.post('/v1/webhooks/{id}/test', { path: { id }, body: data ? { event: { data } } : {} });
}

/** Shows the outcome of the test that the URL names. */
export function TestResult() {
  const filters = useFilters();
  const delivery = filters.get('test');
  if (!delivery) return null;
  return (
    <Modal
      title="Test request"
      about="One real, signed request with the header hookyard-test: true. It is not retried."
      wide
      onClose={() => filters.set({ test: undefined })}
    >
      <DeliveryPanel id={delivery} justSent />
    </Modal>
  );
}
