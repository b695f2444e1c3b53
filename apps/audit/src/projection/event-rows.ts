import {
  derive,
  type EntryKind,
  type EventFacts,
  EXPORT_FAILED,
  type Rendered,
  type RequestFacts,
  topics,
} from '@hookyard/contracts';
import type { Facts } from '../story/facts.js';
import type { EntryRow } from './rows.js';

/** The standing of a test's event, which no replay takes. */
export const TEST_STANDING = -1;

export function requestEntryKey(request: string): string {
  return `0/${request}`;
}

/** Undefined if the rendering is of an event that is stored already. */
export function standingOf(type: string, request: RequestFacts | null): number | undefined {
  if (request) return request.kind === 'test' ? TEST_STANDING : undefined;
  if (type === topics.documentProcessed || type === topics.templateNeeded) return 2;
  return type === EXPORT_FAILED ? 0 : 1;
}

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

const KINDS: Partial<Record<RequestFacts['kind'], EntryKind>> = { reprocess: 'reprocessed', test: 'tested' };

export function eventEntries(rendered: Rendered): EntryRow[] {
  const { event } = rendered;
  if (rendered.outcome === 'planned') return [];
  if (rendered.outcome === 'repeat') {
    const key = `2/${derive(event.acceptedAt, event.position)}`;
    return [entry(event, key, event.acceptedAt, 'repeat', { of: 'repeat', differs: rendered.differs })];
  }
  const { request, skips } = rendered;
  const at = request?.at ?? event.acceptedAt;
  const opening = request
    ? entry(event, requestEntryKey(request.id), at, KINDS[request.kind] ?? 'replayed', {
        of: 'request',
        request,
      })
    : entry(event, '0', at, 'received', { of: 'event', type: event.type });
  const skipped = skips.map((skip) => {
    const facts: Facts = { of: 'skip', skip, request: request?.id ?? null };
    const [only, other] = skip.webhooks;
    return entry(
      event,
      `1/${derive(JSON.stringify(facts))}`,
      at,
      'not_sent',
      facts,
      only && !other ? only.id : null,
    );
  });
  return [opening, ...skipped];
}
