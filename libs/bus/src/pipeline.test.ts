import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { Pipeline } from './pipeline.js';

const HOUR_MS = 3_600_000;

/** Says whether a consumer that has caught up is still resting a moment after its batch was handled. */
async function rests({ handleMs, restMs, caughtUp = true }) {
  const stopping = new AbortController();
  const subscription = { group: 'g', topics: [], handle: () => sleep(handleMs), restMs: () => restMs };
  const pipeline = new Pipeline(subscription, () => undefined, stopping.signal, pino({ enabled: false }));
  await new Promise((onHandled) => {
    void pipeline.add({ records: [{ value: Buffer.alloc(1) }], caughtUp, onHandled });
  });
  await sleep(10);
  const { busy } = pipeline;
  stopping.abort();
  await pipeline.idle();
  return busy;
}

test('a consumer rests only once it has caught up, and the time that its batch took counts as rest', async () => {
  expect(await rests({ handleMs: 0, restMs: HOUR_MS })).toBe(true);
  expect(await rests({ handleMs: 0, restMs: HOUR_MS, caughtUp: false })).toBe(false);
  expect(await rests({ handleMs: 150, restMs: 100 })).toBe(false);
});
