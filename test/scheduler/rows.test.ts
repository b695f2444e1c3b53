import { World } from './world.js';

const LIMITS = { maxConcurrency: 4, ratePerSecond: null };
const deliveries = (prefix, count, webhook = 'a') =>
  Array.from({ length: count }, (_, n) => ({ id: `${prefix}${n}`, webhook }));
const worldOf = (endpoint) => new World({ lanes: { a: LIMITS, b: LIMITS }, endpoint, delay: () => 2 });

test('a burst to a quick endpoint gets no row, however far it is above the concurrency', async () => {
  const world = worldOf(() => ({ ms: 2 }));
  world.arrive(deliveries('d', 1000));
  await world.clock.run();
  expect([world.finished.length, world.everStored.size]).toEqual([1000, 0]);
});

test('of a batch, only the delivery that is retried and the one that stays open get rows', async () => {
  const answers = { d3: { ms: 2, retryInMs: 60_000 }, d5: { ms: 30_000 } };
  const world = worldOf(
    ({ delivery, attemptNumber }) => (attemptNumber === 1 && answers[delivery.id]) || { ms: 2 },
  );
  world.arrive(deliveries('d', 20));
  await world.clock.run();
  expect([world.finished.length, [...world.everStored]]).toEqual([20, ['d3', 'd5']]);
});

test('an endpoint that hangs holds up a commit for a second, and its neighbour not at all', async () => {
  const world = worldOf(({ delivery }) => ({ ms: delivery.webhook === 'a' ? 60_000 : 2 }));
  const start = world.clock.now();
  world.arrive([...deliveries('hung', 10), ...deliveries('quick', 10, 'b')]);
  const committed = world.scheduler.durable().then(() => world.clock.now() - start);
  await world.clock.run(start + 10);
  expect([world.finished.length, world.scheduler.unstored('a')]).toEqual([10, { waiting: 6, inFlight: 4 }]);
  await world.clock.run(start + 2000);
  expect(await committed).toBe(1004);
  expect([...world.rows.values()].map(({ leased }) => leased)).toEqual([
    ...Array(4).fill(true),
    ...Array(6).fill(false),
  ]);
});

test('a lane that fell behind gets back to sending without rows while deliveries keep coming', async () => {
  const world = worldOf(({ delivery }) => ({ ms: delivery.id.startsWith('0.') ? 1500 : 2 }));
  const start = world.clock.now();
  // 1,500 a second is three quarters of what the lane can send.
  for (let batch = 0; batch < 800; batch++)
    world.clock.alarm(start + batch * 10, () => world.arrive(deliveries(`${batch}.`, batch === 0 ? 4 : 15)));
  await world.clock.run();
  const storedBatches = [...world.everStored].map((id) => parseInt(id));
  expect([world.finished.length, Math.min(...storedBatches)]).toEqual([4 + 799 * 15, 0]);
  expect(Math.max(...storedBatches)).toBeLessThan(400);
});

test('a body that is larger than a whole share is still sent, alone', async () => {
  const world = worldOf(() => ({ ms: 2 }));
  world.arrive(deliveries('d', 3).map((delivery) => ({ ...delivery, size: 40 * 2 ** 20 })));
  await world.clock.run();
  expect(world.starts.map(({ inFlight }) => inFlight)).toEqual([1, 1, 1]);
});
