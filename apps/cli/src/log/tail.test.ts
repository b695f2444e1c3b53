import fc from 'fast-check';
import { Tail } from './tail.js';

const entry = (second, event, message = 'Sent') => ({
  at: new Date(1e12 + second * 1000).toISOString(),
  kind: 'not_sent',
  event,
  message,
});

/** A log in memory, of which each reading takes a second. */
function following(entries) {
  const log = { entries, clock: 0, read: 0 };
  const tail = new Tail(
    async function* (since = '') {
      log.clock += 1000;
      for (const found of log.entries
        .filter(({ at }) => at >= since)
        .sort((a, b) => b.at.localeCompare(a.at))) {
        log.read++;
        yield found;
      }
    },
    () => log.clock,
  );
  return { log, tail };
}

test('every entry is given once, in whatever order and however late they reach the log', async () => {
  const arrivals = fc.array(
    fc.array(
      fc.tuple(fc.constantFrom(0, 1, 5, 60, 7200), fc.constantFrom('a', 'b'), fc.constantFrom('x', 'y')),
    ),
  );
  const property = fc.asyncProperty(arrivals, async (rounds) => {
    const { log, tail } = following([]);
    const given = await tail.start(50);
    for (const round of [...rounds, ...Array(22).fill([])]) {
      log.entries.push(...round.map((parts) => entry(...parts)));
      given.push(...(await tail.next()));
    }
    const keys = (entries) => entries.map(({ at, event }) => at + event).sort();
    expect(keys(given)).toEqual(keys(log.entries));
  });
  await fc.assert(property, { seed: 8 });
});

test('a reworded entry is not new, and its twin with other words is', async () => {
  const { log, tail } = following([entry(0, 'a', 'Queued'), entry(0, 'b', 'Paused')]);
  await tail.start(50);
  log.entries = [entry(0, 'a', 'Queued for ERP'), entry(0, 'b', 'Filtered'), entry(0, 'b', 'Paused')];
  expect(await tail.next()).toEqual([entry(0, 'b', 'Filtered')]);
});

test('what the limit left out stays out, and most looks read only recent entries', async () => {
  const { log, tail } = following([entry(0, 'old'), entry(1, 'b'), entry(1, 'c'), entry(3600, 'd')]);
  expect((await tail.start(2)).map(({ event }) => event)).toEqual(['b', 'd']);
  expect(await tail.next()).toEqual([]);
  log.read = 0;
  expect([await tail.next(), log.read]).toEqual([[], 1]);
});
