import type { EntryKind, EventFacts, Rendered, RequestFacts } from '@hookyard/contracts';
import type { Facts } from '../story/facts.js';
import { RECEIVED_KEY, repeatKey, requestKey, skipKey } from './entry-keys.js';
import type { EntryRow } from './rows.js';

function entry(
  event: EventFacts,
  key: string,
  at: string,
  kind: EntryKind,
  facts: Facts,
  webhook: string | null = null,
): EntryRow {
  const { key: eventKey, account, mailbox, document, id } = event;
  const unrelated = { delivery: null, responseStatus: null, error: null, durationMs: null };
  return {
    eventKey,
    key,
    weight: 0,
    at,
    kind,
    account,
    mailbox,
    document,
    event: id,
    webhook,
    ...unrelated,
    facts: JSON.stringify(facts),
  };
}

const REQUEST_KINDS: Partial<Record<RequestFacts['kind'], EntryKind>> = {
  reprocess: 'reprocessed',
  test: 'tested',
};

/** The story entries that a record of `event.rendered` makes. */
export function eventEntries(rendered: Rendered): EntryRow[] {
  const { event } = rendered;
  if (rendered.outcome === 'planned') return [];
  if (rendered.outcome === 'repeat') {
    const key = repeatKey(event.acceptedAt, event.position);
    return [entry(event, key, event.acceptedAt, 'repeat', { of: 'repeat', differs: rendered.differs })];
  }
  const { request, skips } = rendered;
  const at = request?.at ?? event.acceptedAt;
  const opening = request
    ? entry(event, requestKey(request.id), at, REQUEST_KINDS[request.kind] ?? 'replayed', {
        of: 'request',
        request,
      })
    : entry(event, RECEIVED_KEY, at, 'received', { of: 'event', type: event.type });
  const skipped = skips.map((skip) => {
    const facts: Facts = { of: 'skip', skip, request: request?.id ?? null };
    const [only, other] = skip.webhooks;
    return entry(
      event,
      skipKey(JSON.stringify(facts)),
      at,
      'not_sent',
      facts,
      only && !other ? only.id : null,
    );
  });
  return [opening, ...skipped];
}
