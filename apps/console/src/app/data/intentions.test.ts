import { DOUBLE_CLICK_MS, Intentions, RETRY_MS } from './intentions.js';

function setUp() {
  const world = { now: 0, gesture: 0, keys: 0 };
  const intentions = new Intentions({
    now: () => world.now,
    gesture: () => world.gesture,
    newKey: () => `key ${++world.keys}`,
  });
  const answered = (request) => intentions.run(request, async (key) => key);
  const lost = (request) => intentions.run(request, (key) => Promise.reject(key)).catch((key) => key);
  return { world, intentions, answered, lost };
}

test('a slow double click is one intention, and a later press is another', async () => {
  const { world, answered } = setUp();
  const first = await answered('a');
  world.now += DOUBLE_CLICK_MS - 1;
  const second = await answered('a');
  world.now += DOUBLE_CLICK_MS;
  expect([first, second, await answered('a')]).toEqual(['key 1', 'key 1', 'key 2']);
});

test('a press after using another control is a new intention, however quick', async () => {
  const { world, answered } = setUp();
  await answered('a');
  world.gesture++;
  expect(await answered('a')).toBe('key 2');
});

test('a request that is under way shares its key', async () => {
  const { world, intentions, answered } = setUp();
  void intentions.run('a', () => new Promise(() => undefined));
  world.now += 10 * DOUBLE_CLICK_MS;
  world.gesture++;
  expect(await answered('a')).toBe('key 1');
});

test('a lost answer keeps its key whatever is done in between, and changed input gets its own', async () => {
  const { world, answered, lost } = setUp();
  const first = await lost('a');
  world.gesture++;
  const changed = await answered('b');
  world.now += RETRY_MS - 1;
  expect([first, changed, await answered('a')]).toEqual(['key 1', 'key 2', 'key 1']);
});

test('a request long after a failure is a new intention', async () => {
  const { world, answered, lost } = setUp();
  await lost('a');
  world.now += RETRY_MS;
  expect(await answered('a')).toBe('key 2');
});
