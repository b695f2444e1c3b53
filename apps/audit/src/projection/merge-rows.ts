import { outranks, progressEntry } from './delivery-rows.js';
import type { RejectionRow, Rows } from './rows.js';

/** Keeps one row for each key, the first unless a later one `wins`, and sorts the rows by their keys. */
export function onePerKey<Row>(
  rows: Row[],
  keyOf: (row: Row) => string,
  wins: (row: Row, rival: Row) => boolean = () => false,
): Row[] {
  const kept = new Map<string, Row>();
  for (const row of rows) {
    const key = keyOf(row);
    const rival = kept.get(key);
    if (!rival || wins(row, rival)) kept.set(key, row);
  }
  return [...kept.keys()].sort().map((key) => kept.get(key) as Row);
}

const rankOf = ({ accepted, triedAt }: RejectionRow): number => (accepted ? Infinity : Date.parse(triedAt));

/** Leaves one row for each event, body, delivery and rejection, in the order of their primary keys. */
export function mergeRows(rows: Rows): Rows {
  const deliveries = onePerKey(rows.deliveries, ({ id }) => id, outranks);
  const kept = new Set(deliveries);
  const outranked = rows.deliveries.flatMap((row) =>
    row.firstAttempt && !kept.has(row) ? [progressEntry(row.firstAttempt)] : [],
  );
  return {
    events: onePerKey(rows.events, ({ key }) => key),
    deliveries,
    bodies: onePerKey(rows.bodies, ({ eventKey, digest }) => eventKey + digest),
    entries: [...rows.entries, ...outranked],
    rejections: onePerKey(
      rows.rejections,
      ({ id }) => id,
      (row, rival) => rankOf(row) > rankOf(rival),
    ),
  };
}
