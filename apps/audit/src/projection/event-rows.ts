import {
  derive,
  type EntryKind,
  type EventFacts,
  type Rendered,
  type RequestFacts,
  type SetAside,
} from '@hookyard/contracts';
import { channelLinesOf } from '../events/channels.js';
import { PRECEDENCE, precedenceOf } from '../events/precedence.js';
import type { Facts } from '../story/facts.js';
import { repeatKey, requestKey, skipKey, waitKey } from './entry-keys.js';
import type { EntryRow, EventRow } from './rows.js';

type Repeat = Extract<Rendered, { outcome: 'repeat' }>;

/**
 * A repeat is stored as an event, under a key of its own, if the first event's story cannot tell of it: it names another
 * document, or the first has been erased.
 */
function reusedIdEvent({ event, ownDocument, firstIsErased }: Repeat): EventFacts | undefined {
  if (ownDocument === undefined && !firstIsErased) return undefined;
  return {
    ...event,
    key: derive(event.key, event.acceptedAt, event.position),
    document: ownDocument ?? null,
  };
}

function rowOf(event: EventFacts, standing: number, data: Buffer | null): EventRow {
  const { channels, sampleEvent } = event;
  const channelLines = channelLinesOf(channels);
  return { standing, data, channelLines, sampleId: sampleEvent?.id, sampleKey: sampleEvent?.key, ...event };
}

/** The event that a record of `event.rendered` adds to the log, if it adds one. */
export function eventRow(rendered: Rendered, data: Buffer | null): EventRow | undefined {
  if (rendered.outcome === 'planned' || rendered.outcome === 'resumed') return undefined;
  if (rendered.outcome === 'repeat') {
    const event = reusedIdEvent(rendered);
    return event && rowOf(event, PRECEDENCE.reusedId, data);
  }
  const precedence = precedenceOf(rendered.event.type, rendered.request);
  return precedence === undefined ? undefined : rowOf(rendered.event, precedence, data);
}

function entry(
  event: EventFacts,
  key: string,
  at: string,
  kind: EntryKind,
  facts: Facts,
  webhook: string | null = null,
): EntryRow {
  const { key: eventKey, account, mailbox, document, id, type } = event;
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
    eventType: type,
    webhook,
    ...unrelated,
    facts: JSON.stringify(facts),
  };
}

/** An entry for the story of the first event with this id, and one for the repeat's own if it has one. */
function repeatEntries(repeat: Repeat): EntryRow[] {
  const { event: first, differs, firstIsErased } = repeat;
  const own = reusedIdEvent(repeat);
  const entryOf = (event: EventFacts, facts: Facts): EntryRow =>
    entry(event, repeatKey(event.acceptedAt, event.position), event.acceptedAt, 'repeat', facts);
  return [
    ...(firstIsErased ? [] : [entryOf(first, { of: 'repeat', differs, forAnotherDocument: own && true })]),
    ...(own ? [entryOf(own, { of: 'reused_id', firstEventKey: first.key })] : []),
  ];
}

const REQUEST_KINDS: Partial<Record<RequestFacts['kind'], EntryKind>> = {
  reprocess: 'reprocessed',
  test: 'tested',
};

/** An entry for each webhook whose rendering was set aside, or the one that takes its place when the wait is over. */
function waitEntries(rendered: Extract<Rendered, { outcome: 'rendered' | 'resumed' }>): EntryRow[] {
  const { event, request } = rendered;
  const at = request?.at ?? event.acceptedAt;
  const entryOf = (
    kind: EntryKind,
    { id, label }: SetAside['webhooks'][number],
    seconds?: number,
  ): EntryRow => entry(event, waitKey(request?.id ?? null, id), at, kind, { of: 'wait', label, seconds }, id);
  if (rendered.outcome === 'rendered')
    return rendered.setAside?.webhooks.map((webhook) => entryOf('waiting', webhook)) ?? [];
  const seconds = Math.max(Math.round((Date.parse(rendered.at) - Date.parse(rendered.origin.at)) / 1000), 1);
  return [{ ...entryOf('waited', rendered.webhook, seconds), weight: 1 }];
}

/** The entries that a record of `event.rendered` makes. None says that the event was received: its row tells that. */
export function eventEntries(rendered: Rendered): EntryRow[] {
  const { event } = rendered;
  if (rendered.outcome === 'planned') return [];
  if (rendered.outcome === 'repeat') return repeatEntries(rendered);
  const { request, skips } = rendered;
  const waits = waitEntries(rendered);
  if (!request && skips.length === 0) return waits;
  const at = request?.at ?? event.acceptedAt;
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
  if (!request || rendered.outcome === 'resumed') return [...waits, ...skipped];
  const kind = REQUEST_KINDS[request.kind] ?? 'replayed';
  return [entry(event, requestKey(request.id), at, kind, { of: 'request', request }), ...waits, ...skipped];
}
