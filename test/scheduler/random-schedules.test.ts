import { Random } from '../faults/random.js';
import { World } from './world.js';

const MIB = 2 ** 20;

/** Runs 25 batches through four lanes with random limits, endpoints and delays, amid edits and rebalances. */
async function play(seed) {
  const random = new Random(seed);
  const limits = (ordered) => ({
    maxConcurrency: random.pick([1, 2, 8, 32]),
    ratePerSecond: random.pick([null, null, 2, 50]),
    slowestMs: random.pick([5, 50, 3000]),
    ordered,
  });
  const lanes = { a: limits(false), b: limits(false), c: limits(false), ordered: limits(true) };
  const world = new World({
    lanes,
    delay: () => random.pick([0, 1, 3, 20, 20, 400]),
    endpoint({ delivery }) {
      const ms = random.between(0, lanes[delivery.webhook].slowestMs);
      if (random.share() > 0.1) return { ms };
      return { ms, retryInMs: random.pick([0, 100, 5000]), ending: random.pick(['answered', 'timed_out']) };
    },
  });
  const { scheduler, clock } = world;
  const [arrived, lostByCommits, unseenAtHandover] = [[], [], []];
  const isSafe = (id) => world.rows.has(id) || world.finished.includes(id);
  let commits = 0;
  const commit = async () => {
    const handled = arrived.map(({ id }) => id);
    await scheduler.durable();
    lostByCommits.push(...handled.filter((id) => !isSafe(id)));
    commits++;
  };
  const rebalance = async () => {
    const startsBefore = world.starts.length;
    scheduler.revoked();
    await commit();
    unseenAtHandover.push(...[...world.open].filter(({ delivery }) => !world.rows.get(delivery.id)?.leased));
    unseenAtHandover.push(...world.starts.slice(startsBefore));
    world.assign();
  };
  const nextBatch = (left) => {
    const batch = Array.from({ length: random.pick([1, 1, 5, 40]) }, (_, n) => ({
      id: `${left}.${n}`,
      webhook: random.pick(Object.keys(lanes)),
      size: random.pick([100, 100, 100, 100_000, 6 * MIB]),
    }));
    world.arrive(batch, async () => {
      arrived.push(...batch);
      if (random.share() < 0.1) scheduler.webhookChanged(random.pick(Object.keys(lanes)));
      if (random.share() < 0.1) await rebalance();
      else void commit();
      if (left > 1) clock.alarm(clock.now() + random.pick([0, 5, 100, 1500]), () => nextBatch(left - 1));
    });
  };
  nextBatch(25);
  // The clock stops when no alarm is left, which it may find just before a promise sets the next one.
  while (clock.alarms.length > 0) await clock.run().then(() => new Promise(setImmediate));
  return { world, lanes, arrived, lostByCommits, unseenAtHandover, commits };
}

test.each(Array.from({ length: 60 }, (_, seed) => seed))(
  'the schedule with seed %d keeps every rule',
  async (seed) => {
    const { world, lanes, arrived, lostByCommits, unseenAtHandover, commits } = await play(seed);

    expect([commits, lostByCommits, unseenAtHandover]).toEqual([25, [], []]);
    expect(world.finished.toSorted()).toEqual(arrived.map(({ id }) => id).toSorted());
    expect(world.rows.size).toBe(0);
    for (const [webhook, { maxConcurrency, ratePerSecond, ordered }] of Object.entries(lanes)) {
      const starts = world.starts.filter((start) => start.webhook === webhook);
      expect(Math.max(...starts.map(({ inFlight }) => inFlight))).toBeLessThanOrEqual(
        ordered ? 1 : maxConcurrency,
      );
      // A start may be up to 3 ms early, to make up for a late one, but the error never adds up.
      const interval = ratePerSecond === null ? 0 : 1000 / ratePerSecond;
      const isTooSoon = ({ at }, n) =>
        starts.slice(0, n).some((earlier, m) => at - earlier.at < (n - m) * interval - 3);
      expect(starts.filter(isTooSoon)).toEqual([]);
      // An ordered lane never starts a delivery before the last is done. Any other starts first attempts as they came,
      // but for a job that was given back to the queue, which later ones may pass on its way there.
      const counts = ({ id }) => ordered || !world.givenBack.has(id);
      const begun = starts.filter((start, n) =>
        ordered ? start.id !== starts[n - 1]?.id : start.attemptNumber === 1,
      );
      const expected = arrived.filter((delivery) => delivery.webhook === webhook);
      expect(begun.filter(counts).map(({ id }) => id)).toEqual(expected.filter(counts).map(({ id }) => id));
    }
  },
);
