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
