import { Caller } from '@hookyard/platform';
import fc from 'fast-check';
import { Deliveries } from '../../apps/audit/src/deliveries/deliveries.js';
import { Documents } from '../../apps/audit/src/documents/documents.js';
import { Events } from '../../apps/audit/src/events/events.js';
import { listEntries } from '../../apps/audit/src/operations/list-entries.js';
import { listStats } from '../../apps/audit/src/stats/list-stats.js';
import { refreshSums } from '../../apps/audit/src/stats/sum-keeper.js';
import { eventAt, rendering, second, skipped } from './log-records.js';

export const operator = new Caller('a test', 'operator', undefined, null, new Set());

const mostly = (usual, ...others) => fc.constantFrom(usual, usual, usual, ...others);
const delivery = fc.record({
  status: mostly('succeeded', 'succeeded', 'succeeded', 'pending', 'failed', 'retrying', 'held', 'cancelled'),
  error: mostly('http_status', 'interrupted'),
  answer: mostly(200, 204),
  ms: fc.integer({ min: 1, max: 30 }),
  // The first of these is an attempt by a process whose clock is behind.
  waitMs: fc.constantFrom(-1500, -900, 0, 5, 5, 800, 2900, 3100, 70_000),
  step: mostly(1, 2),
});
const story = fc.record({
  account: mostly('acme', 'other'),
  mailbox: mostly('m', 'quiet'),
  type: mostly('document.processed', 'template.needed', 'order.paid'),
  document: fc.constantFrom('own', 'own', 'own', 'own', 'shared', null),
  // Many events are close together, and the others are minutes, hours and days apart.
  gapSeconds: fc.constantFrom(0, 0, 1, 1, 1, 2, 45, 45, 3000, 30_000),
  deliveries: fc
    .constantFrom(1, 1, 1, 1, 0, 2, 3)
    .chain((n) => fc.array(delivery, { minLength: n, maxLength: n })),
  reprocess: fc.oneof(delivery, ...Array(6).fill(fc.constant(null))),
});

/** The records of many events of every sort, the same in each run. */
export function busyRecords(count) {
  let now = 0;
  const samples = fc.sample(story, { seed: 14, numRuns: count, unbiased: true });
  return samples.flatMap(({ gapSeconds, document, deliveries, reprocess, ...fields }, n) => {
    now += gapSeconds;
    const times = { occurredAt: second(now), acceptedAt: second(now) };
    const name = document === 'own' ? `doc-${n}` : document && `shared-${n % 3}`;
    const channels = n % 3 === 0 ? undefined : [n % 31 === 1 ? 'rare' : 'common', 'eu'];
    const event = eventAt(n, { ...fields, ...times, document: name, channels });
    const madeAt = (at) => (each, index) => ({
      ...each,
      webhook: `${fields.account}-${index}`,
      at: new Date(Date.parse(second(at)) + each.waitMs).toISOString(),
    });
    return [
      ...rendering(event, deliveries.map(madeAt(now)), deliveries.length === 0 ? skipped('paused') : {}),
      ...(reprocess ? rendering(event, [reprocess].map(madeAt(now + 9)), { reprocessedAt: now + 9 }) : []),
    ];
  });
}

const LISTS = {
  documents: (database, caller, query) => new Documents(database).list(caller, query),
  deliveries: (database, caller, query) => new Deliveries(database).list(caller, query),
  events: (database, caller, query) => new Events(database).list(caller, query),
  log: (database, caller, query) => database.snapshot((sql) => listEntries(sql, caller, query)),
  stats: (database, caller, query) =>
    database.snapshot((sql) => listStats(sql, caller, { by: 'webhook', from: second(-60), ...query })),
};

export const pageOf = (database, list, query, caller = operator) => LISTS[list](database, caller, query);

/** Every item of one of the log's lists. */
export async function listAll(database, list, query = {}, caller = operator) {
  const all = [];
  for (let cursor; cursor !== null;) {
    const { items, next } = await pageOf(database, list, { limit: 1000, ...query, cursor }, caller);
    all.push(...items);
    cursor = next;
  }
  return all;
}

const QUESTIONS = [
  ['deliveries'],
  ['log'],
  ['log', { type: 'order.paid' }],
  ['log', { type: 'document.processed' }],
  ['documents'],
  ['documents', { status: 'export_failed' }],
  ['documents', { outcome: 'cancelled' }],
  ['documents', { sent: 'false' }],
  ['documents', { sent: '2' }],
  ['stats', { interval: 'day' }],
  ['stats', { interval: 'day', type: 'order.paid' }],
  ['stats', { interval: 'day', type: 'document.processed' }],
];

/** What a log's lists say, under the filters that depend on more than events and deliveries. */
export async function answersOf(database) {
  const answers = await Promise.all(QUESTIONS.map(([list, query]) => listAll(database, list, query)));
  return Object.fromEntries(QUESTIONS.map((question, n) => [JSON.stringify(question), answers[n]]));
}

/** Does what `SumKeeper` would have done by a time, or for at most some steps. */
export async function sumUp(database, now = Date.now(), steps = Infinity) {
  while (steps-- > 0 && (await refreshSums(database, now)));
}
