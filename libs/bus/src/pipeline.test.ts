import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { Pipeline } from './pipeline.js';

const HOUR_MS = 3_600_000;

/** Says whether a consumer that has caught up is still resting a moment after its batch was handled. */
async function rests({ handleMs, restMs, caughtUp = true }) {
  const subscription = { group: 'g', topics: [], handle: () => sleep(handleMs), restMs: () => restMs };
  const tools = { log: pino({ enabled: false }), stopping: new AbortController().signal };
  let pipeline;
  await new Promise((onHandled) => {
    pipeline = new Pipeline(subscription, { ...tools, onHandled });
    void pipeline.add({ records: [{ offset: 0, value: Buffer.alloc(1) }], next: 1, caughtUp });
  });
  await sleep(10);
  const { busy } = pipeline;
  await pipeline.close();
  return busy;
}

test('a consumer rests only once it has caught up, and the time that its batch took counts as rest', async () => {
  expect(await rests({ handleMs: 0, restMs: HOUR_MS })).toBe(true);
  expect(await rests({ handleMs: 0, restMs: HOUR_MS, caughtUp: false })).toBe(false);
  expect(await rests({ handleMs: 150, restMs: 100 })).toBe(false);
});

test("an account's postponed records wait uncommitted while the others go on, and then come again in order", async () => {
  const recordOf = (account, offset) => ({
    topic: 't',
    partition: 0,
    offset,
    account,
    value: Buffer.alloc(1),
  });
  const batches = [];
  let [endWait, onHandled] = [];
  const ready = new Promise((resolve) => (endWait = resolve));
  const turns = {
    accountOf: ({ account }) => account,
    records: 100,
    bytes: 2 ** 20,
    postponedOf: (batch) =>
      batches.length === 1
        ? [{ account: 'slow', records: batch.filter(({ offset }) => offset >= 2), ready }]
        : [],
  };
  const handle = (batch) => void batches.push(batch.map(({ offset }) => offset).sort());
  const pipeline = new Pipeline(
    { group: 'g', topics: [], handle, turns },
    { log: pino({ enabled: false }), stopping: new AbortController().signal, onHandled: () => onHandled() },
  );
  const afterBatch = (cause) =>
    new Promise((resolve) => {
      onHandled = resolve;
      cause();
    });
  const add = (first, ...accounts) => {
    const records = accounts.map((account, index) => recordOf(account, first + index));
    return afterBatch(() =>
      pipeline.add({ topic: 't', partition: 0, records, next: first + records.length, caughtUp: true }),
    );
  };

  await add(0, 'slow', 'quick', 'slow', 'slow');
  await add(4, 'slow', 'quick');
  expect(pipeline.progress()).toMatchObject([{ handledTo: 6, behind: [['slow', 2]] }]);
  await afterBatch(endWait);
  expect(batches).toEqual([[0, 1, 2, 3], [5], [2, 3, 4]]);
  expect(pipeline.progress()).toMatchObject([{ handledTo: 6, behind: [] }]);
  await pipeline.close();
});
