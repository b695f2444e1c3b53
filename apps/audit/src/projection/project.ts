import { setImmediate } from 'node:timers/promises';
import {
  type consumerGroups,
  deliveryAttempted,
  deliveryChanged,
  deliveryOf,
  deliveryRequested,
  eventRejected,
  eventRendered,
  type IncomingRecord,
  SAME_AS_DATA,
  topics,
} from '@hookyard/contracts';
import { pendingRow, progressEntry, progressRow } from './delivery-rows.js';
import { eventEntries, standingOf } from './event-rows.js';
import type { Rows } from './rows.js';

const RECORDS_AT_ONCE = 200;

type Projector = (value: Buffer, rows: Rows) => void;

/** A request with both of these says nothing that `event.rendered` does not. */
const FIRST_ROUND = Buffer.from('"round":0,');
const BODY_IS_DATA = Buffer.from(`"bodyDigest":"${SAME_AS_DATA}"`);

function progress(type: typeof deliveryAttempted | typeof deliveryChanged): Projector {
  return (value, rows) => {
    const { head } = type.decode(value);
    rows.deliveries.push(progressRow(head));
    rows.entries.push(progressEntry(head));
  };
}

const PROJECTORS = {
  [topics.eventRendered](value, rows) {
    const { head, payload } = eventRendered.decode(value);
    rows.entries.push(...eventEntries(head));
    if (head.outcome === 'repeat') return;
    const { event, request } = head;
    for (const planned of head.deliveries)
      rows.deliveries.push(pendingRow(deliveryOf(event, request, planned)));
    const standing = standingOf(event.type, request);
    if (head.outcome === 'rendered' && standing !== undefined)
      rows.events.push({ standing, data: payload, ...event });
  },

  [topics.deliveryRequested](value, rows) {
    if (deliveryRequested.mentions(value, FIRST_ROUND) && deliveryRequested.mentions(value, BODY_IS_DATA))
      return;
    const { head, payload } = deliveryRequested.decode(value);
    if (head.cancelledBy !== undefined) return;
    const { eventKey, bodyDigest: digest } = head.delivery;
    rows.deliveries.push(pendingRow(head.delivery));
    if (payload && digest && digest !== SAME_AS_DATA) rows.bodies.push({ eventKey, digest, bytes: payload });
  },

  [topics.deliveryAttempted]: progress(deliveryAttempted),
  [topics.deliveryChanged]: progress(deliveryChanged),

  [topics.eventRejected](value, rows) {
    const { head, payload } = eventRejected.decode(value);
    const { id, account, code, at, offset: position, accepted, retriedAt } = head;
    rows.rejections.push({
      id,
      account,
      code,
      at,
      position,
      about: head.about ?? null,
      facts: JSON.stringify(head),
      value: payload ?? Buffer.alloc(0),
      accepted,
      triedAt: retriedAt ?? at,
    });
  },
} satisfies Record<(typeof consumerGroups.audit)[number], Projector>;

function best<Row>(rows: Row[], keyOf: (row: Row) => string, rankOf: (row: Row) => number): Row[] {
  const kept = new Map<string, Row>();
  for (const row of rows) {
    const rival = kept.get(keyOf(row));
    if (!rival || rankOf(row) > rankOf(rival)) kept.set(keyOf(row), row);
  }
  return [...kept.values()];
}

/** The rows for a batch. A delivery's records often share one, and then make a single write. */
export async function project(records: IncomingRecord[]): Promise<Rows> {
  const rows: Rows = { events: [], bodies: [], deliveries: [], entries: [], rejections: [] };
  for (const [index, { topic, value }] of records.entries()) {
    // In one process with the services that send, a large batch must not hold their events up.
    if (index % RECORDS_AT_ONCE === RECORDS_AT_ONCE - 1) await setImmediate();
    PROJECTORS[topic as keyof typeof PROJECTORS](value, rows);
  }
  return {
    ...rows,
    rejections: best(
      rows.rejections,
      ({ id }) => id,
      ({ accepted, triedAt }) => (accepted ? Infinity : Date.parse(triedAt)),
    ),
    deliveries: best(
      rows.deliveries,
      ({ id }) => id,
      ({ rank }) => rank,
    ),
    entries: best(
      rows.entries,
      ({ eventKey, key }) => eventKey + key,
      ({ weight }) => weight,
    ),
  };
}
