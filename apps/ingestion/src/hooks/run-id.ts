import { derive, newId, type Scheme } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';

const ID_HEADERS = ['webhook-id', 'svix-id', 'x-github-delivery', 'x-shopify-webhook-id'];
const ID_FIELDS: Partial<Record<Scheme, string>> = { stripe: 'id', slack: 'event_id' };

/** A sender's repeat gets the id of its first, and so makes no second run. */
export function runIdOf(
  flow: string,
  scheme: Scheme | undefined,
  header: (name: string) => string | undefined,
  json: Json,
): string {
  const field = scheme && ID_FIELDS[scheme];
  // Under those schemes the body is signed and the headers are not.
  const own = field ? json.find(field)?.content : ID_HEADERS.map(header).find(Boolean);
  return own ? `run_${derive(flow, own)}` : newId('run');
}
