import { setImmediate as nextTurn } from 'node:timers/promises';
import { StartGate } from './start-gate.js';

test("an account's thousand requests start a few at a time and in order, and another's at once", async () => {
  const started = [];
  const gate = new StartGate(({ n }) => started.push(n));
  for (let n = 0; n < 1000; n++) gate.add({ n, delivery: { account: 'busy' }, body: null });
  gate.add({ n: 'quiet', delivery: { account: 'quiet' }, body: null });
  expect(started.splice(32)).toEqual(['quiet']);
  for (let turn = 0; turn < 250; turn++) await nextTurn();
  expect(started).toEqual(Array.from({ length: 1000 }, (_, n) => n));
});
