import { derive, newId, type Scheme } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';

const ID_HEADERS = ['webhook-id', 'svix-id', 'x-github-delivery', 'x-shopify-webhook-id'];
const ID_FIELDS: Partial<Record<Scheme, string>> = { stripe: 'id', slack: 'event_id' };

/** Derives a run's id from the sender's own id for the hook, if it has one, so that a repeat makes no second run. */
export function runIdOf(
  flow: string,
  scheme: Scheme | undefined,
  header: (name: string) => string | undefined,
  json: Json,
): string {
  const field = scheme && ID_FIELDS[scheme];
  // Stripe and Slack sign the body but no id header, so under their schemes only the body is trusted.
  const own = field ? json.find(field)?.content : ID_HEADERS.map(header).find(Boolean);
  return own ? `run_${derive(flow, own)}` : newId('run');
}
