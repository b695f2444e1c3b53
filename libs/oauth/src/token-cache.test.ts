import { TokenCache } from './token-cache.js';

function setUp() {
  const world = { now: 0, asked: 0, isAway: false };
  const issue = async () => {
    world.asked++;
    if (world.isAway) throw new Error('away');
    return { value: `token ${world.asked}`, expiresAt: world.now + 100_000 };
  };
  const cache = new TokenCache(issue, { now: () => world.now });
  const valueAt = async (now) => {
    world.now = now;
    return (await cache.get()).value;
  };
  return { world, cache, valueAt };
}

test('callers share one token until four fifths of its life are over', async () => {
  const { valueAt } = setUp();
  expect(await Promise.all([valueAt(0), valueAt(0)])).toEqual(['token 1', 'token 1']);
  expect([await valueAt(79_999), await valueAt(80_000)]).toEqual(['token 1', 'token 2']);
});

test('while the issuer is away, the last token serves until it ends, and it is asked once a second', async () => {
  const { world, valueAt } = setUp();
  await valueAt(0);
  world.isAway = true;
  expect([await valueAt(90_000), await valueAt(90_999), world.asked]).toEqual(['token 1', 'token 1', 2]);
  await expect(valueAt(100_000)).rejects.toThrow('away');
  world.isAway = false;
  expect(await valueAt(101_000)).toBe('token 4');
});

test('a token that a broker refused is replaced', async () => {
  const { cache, valueAt } = setUp();
  cache.drop(await cache.get());
  expect([await valueAt(999), await valueAt(1000)]).toEqual(['token 1', 'token 2']);
});

test('a valid token serves at once while its renewal hangs', async () => {
  const answers = [Promise.resolve({ value: 'first', expiresAt: 100_000 }), new Promise(() => {})];
  let now = 0;
  const cache = new TokenCache(() => answers.shift(), { marginMs: 0, now: () => now });
  await cache.getOrWait();
  now = 90_000;
  expect([(await cache.getOrWait()).value, answers]).toEqual(['first', []]);
});
