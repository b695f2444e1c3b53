import { SENT } from './ledger.js';

const numberOf = (name) => Number(name.slice(name.indexOf('-') + 1));
const outOfOrder = (names) =>
  names.filter((name, index) => index > 0 && numberOf(name) < numberOf(names[index - 1]));
const repeatsIn = (names, seen = new Set()) => names.filter((name) => seen.has(name) || !seen.add(name));

/**
 * Compares the ledger with what Hookyard says: its `deliveries`, its `documents`, the flow's `rows` as text, and the
 * `mailboxes`. Each list in the result names the events that broke one promise, so all must be empty.
 */
export function check(ledger, { deliveries, documents, rows, mailboxes }) {
  const { offered, arrivals, delivered } = ledger;
  const namesOf = (broken) => arrivals.filter(broken).map(({ name }) => name);
  const ids = new Map(arrivals.toReversed().map(({ name, id }) => [name, id]));
  const logged = new Map(deliveries.map((delivery) => [delivery.document, delivery]));
  const statuses = new Map(documents.map(({ id, status, sent }) => [id, `${status} ${sent}`]));
  const written = rows.map((row) => `hook-${/"n":(\d+)/.exec(row)[1]}`);
  const kept = new Set([
    ...delivered,
    ...written,
    ...mailboxes,
    ...ledger.of('template').slice(0, ledger.mailed),
  ]);
  // One that an endpoint got is in the log too, whether or not its producer heard back.
  const sent = [...new Set([...ledger.of(...SENT), ...delivered])];
  return {
    lost: [...ledger.acknowledged].filter((name) => !kept.has(name)),
    altered: [
      ...namesOf(({ name, body }) => body !== offered.get(name)),
      ...written.filter((name, index) => rows[index] !== offered.get(name)?.replace(', ', ',')),
    ],
    unsigned: namesOf(({ signed }) => !signed),
    underAnotherId: [
      ...namesOf(({ name, id }) => id !== ids.get(name)),
      ...repeatsIn(deliveries.map(({ document }) => document)),
    ],
    outOfOrder: [
      ...outOfOrder([...delivered].filter((name) => name.startsWith('ordered-'))),
      ...outOfOrder(written),
    ],
    writtenTwice: repeatsIn(written),
    misreported: [
      ...sent.filter((name) => {
        const { id, status } = logged.get(name) ?? {};
        return status !== 'succeeded' || id !== ids.get(name) || statuses.get(name) !== 'processed 1';
      }),
      ...[...logged.keys()].filter((name) => !delivered.has(name)),
    ],
  };
}

/** A name for each request that an endpoint had already answered 200. */
export function repeatedNames({ arrivals }) {
  return repeatsIn(arrivals.filter(({ status }) => status === 200).map(({ name }) => name));
}
