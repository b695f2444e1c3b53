import { DeliveryPanel } from '../deliveries/delivery-panel';
import { useFilters } from '../navigation/filters';
import { Modal } from '../ui/modal';

/** Shows the outcome of the test that the URL names. */
export function TestResult() {
  const filters = useFilters();
  const delivery = filters.get('test');
  if (!delivery) return null;
  return (
    <Modal
      title="Test request"
      about="One real, signed delivery with the header hookyard-test: true. It is not retried."
      wide
      onClose={() => filters.set({ test: undefined })}
    >
      <DeliveryPanel id={delivery} justSent />
    </Modal>
  );
}
