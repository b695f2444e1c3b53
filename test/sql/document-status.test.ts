import { Documents } from '../../apps/audit/src/documents/documents.js';
import { eventAt, reader, rendering, reusedId, second, useLog } from '../support/log-records.js';

const log = useLog();
const list = async (query = {}) =>
  (await new Documents(log.database).list(reader, { limit: 100, ...query })).items;

/** The records of an event that has these deliveries. */
const recordsOf = (event, deliveries) => [
  rendering(event, []),
  deliveries.map(({ createdAt, changedAt, ...fields }, n) =>
    rendering({ ...event, id: `${event.id}-${n}` }, [{ ...fields, at: second(changedAt) }], {
      reprocessedAt: createdAt,
    }),
  ),
];

const delivery = (status, createdAt = 1, changedAt = createdAt, fields = {}) => ({
  webhook: 'a',
  row: null,
  status,
  createdAt,
  changedAt,
  ...fields,
});

const CASES = [
  ['no delivery', [], 'processed', 'not_sent'],
  ['one that succeeded', [delivery('succeeded')], 'processed', 'delivered'],
  ['one cancelled', [delivery('cancelled')], 'processed', 'cancelled'],
  ['one held', [delivery('succeeded'), delivery('held')], 'exporting', 'pending'],
  [
    'a failure beside an unfinished one',
    [delivery('failed'), delivery('retrying')],
    'export_failed',
    'failed',
  ],
  [
    "another webhook's later success",
    [delivery('failed'), delivery('succeeded', 2, 2, { webhook: 'b' })],
    'export_failed',
    'failed',
  ],
  [
    "another row's later success",
    [delivery('failed', 1, 1, { row: 1 }), delivery('succeeded', 1, 2, { row: 2 })],
    'export_failed',
    'failed',
  ],
  ['a reprocess that succeeded', [delivery('failed'), delivery('succeeded', 2)], 'processed', 'delivered'],
  [
    'a reprocess that succeeded while the first still retried',
    [delivery('failed', 1, 9), delivery('succeeded', 2)],
    'processed',
    'delivered',
  ],
  ['a reprocess that failed', [delivery('succeeded'), delivery('failed', 2)], 'export_failed', 'failed'],
  [
    'the first resent after a failed reprocess',
    [delivery('succeeded', 1, 3), delivery('failed', 2)],
    'processed',
    'delivered',
  ],
  [
    'rows after a rendering that failed whole',
    [delivery('failed'), delivery('succeeded', 2, 2, { row: 1 })],
    'processed',
    'delivered',
  ],
  [
    'a whole table after one of its rows failed',
    [delivery('failed', 1, 1, { row: 1 }), delivery('succeeded', 2)],
    'processed',
    'delivered',
  ],
  [
    "a cancel beside another webhook's success",
    [delivery('cancelled'), delivery('succeeded', 2, 2, { webhook: 'b' })],
    'processed',
    'cancelled',
  ],
  [
    "a cancel beside another row's success",
    [delivery('cancelled', 1, 1, { row: 1 }), delivery('succeeded', 1, 2, { row: 2 })],
    'processed',
    'cancelled',
  ],
  [
    'a cancel beside an unfinished one',
    [delivery('cancelled'), delivery('pending', 2)],
    'exporting',
    'pending',
  ],
  ['a reprocess after a cancel', [delivery('cancelled'), delivery('succeeded', 2)], 'processed', 'delivered'],
  [
    'a needless reprocess that was cancelled',
    [delivery('succeeded'), delivery('cancelled', 2)],
    'processed',
    'delivered',
  ],
  [
    'a reprocess of a failure that was cancelled',
    [delivery('failed'), delivery('cancelled', 2)],
    'export_failed',
    'failed',
  ],
  [
    'rows in the place of a cancelled table',
    [delivery('cancelled'), delivery('succeeded', 2, 2, { row: 1 })],
    'processed',
    'delivered',
  ],
];

const summaries = async () =>
  Object.fromEntries((await list()).map(({ id, status, outcome }) => [id, [status, outcome]]));

test.each(CASES)('%s', async (_, deliveries, status, outcome) => {
  await log.write(
    recordsOf(eventAt(1, { document: 'processed' }), deliveries),
    recordsOf(eventAt(2, { document: 'needed', type: 'template.needed' }), deliveries),
  );
  expect(await summaries()).toEqual({ processed: [status, outcome], needed: ['template_needed', outcome] });
});

const writeEveryCase = () =>
  log.write(CASES.map(([document, deliveries], n) => recordsOf(eventAt(n, { document }), deliveries)));

test('a list filters by outcome', async () => {
  await writeEveryCase();
  for (const outcome of ['delivered', 'pending', 'failed', 'cancelled', 'not_sent']) {
    const names = CASES.filter((each) => each[3] === outcome).map(([name]) => name);
    expect((await list({ outcome })).map(({ id }) => id)).toEqual(names.reverse());
  }
});

test('a document takes its status from its latest event, and a tie goes to document.processed', async () => {
  const events = [
    ['late', 'document.processed', 10],
    ['late', 'template.needed', 11],
    ['early', 'document.processed', 11],
    ['early', 'template.needed', 10],
    ['tie', 'document.processed', 10],
    ['tie', 'template.needed', 10],
  ].map(([document, type, occurred], n) => eventAt(n, { document, type, occurredAt: second(occurred) }));
  await log.write(events.map((event) => rendering(event, [])));
  expect(Object.fromEntries((await list()).map(({ id, status }) => [id, status]))).toEqual({
    late: 'template_needed',
    early: 'processed',
    tie: 'processed',
  });
  const { story } = await new Documents(log.database).get(reader, 'm', 'tie');
  expect(story.filter(({ kind }) => kind === 'received')).toHaveLength(2);
});

test('an event whose id was used decides only for a document that has no other', async () => {
  const first = eventAt(1, { document: 'first' });
  await log.write(
    [first, eventAt(2, { document: 'known', type: 'order.paid' })].map((event) =>
      rendering(event, ['succeeded']),
    ),
    reusedId(first, 3, 'known'),
    reusedId(first, 4, 'new'),
  );
  expect(await summaries()).toEqual({
    first: ['processed', 'delivered'],
    known: ['processed', 'delivered'],
    new: ['processed', 'id_reused'],
  });
  expect((await list({ outcome: 'id_reused' })).map(({ id }) => id)).toEqual(['new']);
});
