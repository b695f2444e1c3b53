import { derive, newId, type Scheme } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import type { Work } from '@hookyard/turns';

const ID_HEADERS = ['webhook-id', 'svix-id', 'x-github-delivery', 'x-shopify-webhook-id'];
const ID_FIELDS: Partial<Record<Scheme, string>> = { stripe: 'id', slack: 'event_id' };

type Header = (name: string) => string | undefined;

/** The id that the sender gave this hook in a header, if any. */
function deliveryIdOf(header: Header): string | undefined {
  return ID_HEADERS.map(header).find(Boolean);
}

/** A null or an object is no id. If it counted as one, every hook that has it would be dropped as a repeat. */
function* idAt(json: Json, field: string): Work<string | undefined> {
  const id = (yield* json.pick([field])).get(field);
  return id?.kind === 'string' || id?.kind === 'number' ? id.content : undefined;
}

/** Derives a run's id from the sender's own id for the hook, if it has one, so that a repeat makes no second run. */
export function* runIdOf(flow: string, scheme: Scheme | undefined, header: Header, json: Json): Work<string> {
  const field = scheme && ID_FIELDS[scheme];
  // Stripe and Slack sign the body but no id header, so under their schemes only the body is trusted.
  const own = field ? yield* idAt(json, field) : deliveryIdOf(header);
  return own ? `run_${derive(flow, own)}` : newId('run');
}
