import type { Erasures } from '@hookyard/views';
import type { EntryRow, RejectionRow, Rows } from '../projection/rows.js';

/** A record that names an account which was deleted earlier is kept, with no account, so that the operator sees it. */
function keptRejection(row: RejectionRow, erasures: Erasures): RejectionRow[] {
  const deletion = row.account === null ? undefined : erasures.ofAccount(row.account);
  const marks = [row.about ?? [], row.eventMarks ?? []].flat().map((key) => erasures.ofMark(key));
  if ((deletion ? [deletion] : marks).some((erasure) => erasure && row.at <= erasure.at)) return [];
  return [deletion ? { ...row, account: null } : row];
}

function isErased(
  { account, mailbox, document, event, eventType, eventKey, at }: EntryRow,
  erasures: Erasures,
): boolean {
  return erasures.cover(
    { account, mailbox, document, id: event, type: eventType ?? undefined, key: eventKey },
    at,
  );
}

/**
 * Leaves out the rows that an erasure covers. A delivery is judged by when it was made, so the outcome of an erased
 * delivery is left out even if it came after the erasure.
 */
export function withoutErased(rows: Rows, erasures: Erasures): Rows {
  const erased = new Set<string>();
  for (const event of rows.events) if (erasures.cover(event, event.acceptedAt)) erased.add(event.key);
  for (const delivery of rows.deliveries)
    if (erasures.coverRequest({ delivery })) erased.add(delivery.eventKey);
  return {
    events: rows.events.filter(({ key }) => !erased.has(key)),
    bodies: rows.bodies.filter(({ eventKey }) => !erased.has(eventKey)),
    deliveries: rows.deliveries.filter(({ eventKey }) => !erased.has(eventKey)),
    entries: rows.entries.filter((entry) => !erased.has(entry.eventKey) && !isErased(entry, erasures)),
    rejections: rows.rejections.flatMap((row) => keptRejection(row, erasures)),
  };
}
