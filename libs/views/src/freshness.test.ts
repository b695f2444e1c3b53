import { setImmediate } from 'node:timers/promises';
import { atLeast, Freshness } from './freshness.js';

function rig() {
  const asked = [];
  const clock = { now: 0 };
  const freshness = new Freshness(
    () => new Promise((resolve, reject) => asked.push({ resolve, reject })),
    () => clock.now,
  );
  const turns = async () => {
    for (let turn = 0; turn < 3; turn++) await setImmediate();
  };
  const answer = async (error = undefined) => {
    await turns();
    asked.at(-1)[error ? 'reject' : 'resolve'](error);
    await turns();
  };
  return { asked, clock, freshness, turns, answer };
}

test('under steady use, only the first caller waits, and an unused view asks nothing', async () => {
  const { asked, clock, freshness, turns, answer } = rig();
  expect(freshness.within(25)).toBeInstanceOf(Promise);
  await answer();
  for (clock.now = 10; clock.now <= 100; clock.now += 10) {
    expect(freshness.within(25)).toBeUndefined();
    await answer();
  }
  expect(asked).toHaveLength(6);
  clock.now = 10_000;
  await turns();
  expect(asked).toHaveLength(6);
});

test("a view's age counts from when Kafka was asked, not from when it answered", async () => {
  const { clock, freshness, turns, answer } = rig();
  void freshness.sync();
  await turns();
  clock.now = 26;
  await answer();
  expect(freshness.within(25)).toBeInstanceOf(Promise);
});

test('a caller shares a running sync only if that began recently enough', async () => {
  const { clock, freshness, turns } = rig();
  const running = freshness.sync();
  await turns();
  clock.now = 25;
  expect(freshness.within(25)).toBe(running);
  clock.now = 26;
  expect(freshness.within(25)).not.toBe(running);
});

test('a refresh that fails makes the view no younger, and the next caller that needs one hears the failure', async () => {
  const { clock, freshness, answer } = rig();
  void freshness.sync();
  await answer();
  clock.now = 20;
  expect(freshness.within(25)).toBeUndefined();
  await answer(new Error('unheard'));
  clock.now = 26;
  const heard = freshness.within(25).catch((error) => error.message);
  await answer(new Error('down'));
  expect(await heard).toBe('down');
});

test('a wait is never shorter than asked', async () => {
  for (let round = 0; round < 20; round++) {
    const start = performance.now();
    await atLeast(2);
    expect(performance.now() - start).toBeGreaterThanOrEqual(2);
  }
});
