import type { Schemas } from '@hookyard/sdk/client';
import { useAction } from '../data/queries';
import { NewReplay } from '../log/new-replay';
import { useModal } from '../ui/modal';

/** The failure that began an outage is logged a moment before the outage is. */
const MARGIN_MS = 60_000;

/** From when a webhook may lack deliveries. For one that was disabled before that time was kept, it is unknown. */
function outageStart(
  { createdAt }: Schemas['Webhook'],
  queue: Schemas['Queue'] | undefined,
): string | undefined {
  const since = queue?.failingSince ?? queue?.disabledAt;
  if (!since) return undefined;
  return new Date(Math.max(Date.parse(since) - MARGIN_MS, Date.parse(createdAt))).toISOString();
}

/** Enables a webhook, and then offers to replay what it missed. */
export function useEnable(webhook: Schemas['Webhook']) {
  const open = useModal();
  const { id } = webhook;
  return useAction(
    async (api) => {
      // Once it is enabled, its queue no longer says since when it was disabled.
      const [queue] = (await api.get('/v1/queues', { query: { webhook: id } })).items;
      await api.patch('/v1/webhooks/{id}', { path: { id }, body: { disabled: false } });
      return outageStart(webhook, queue);
    },
    { then: (from) => open(<NewReplay webhook={id} afterEnabling={{ from }} />) },
  );
}
