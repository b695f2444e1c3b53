import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, Receiver } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';
import { busiestSecond } from '../support/pace.js';

const at = useInstallation({}, async (installation) => {
  await Promise.all([
    installation.serve(['ingestion', 'registry', 'renderer', 'audit']),
    installation.serve(['delivery']),
    installation.serve(['delivery']),
  ]);
});

const numbersOf = (requests) => requests.map(({ body }) => JSON.parse(body).n);
const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const queueOf = async ({ id }) => (await at.tenant.api.all(`/v1/queues?webhook=${id}`))[0];

test('50 a second, and 3 at once, hold with two delivery processes', async () => {
  const open = new Map();
  const most = new Map();
  const slow = await Receiver.start(async (_, { path }) => {
    open.set(path, (open.get(path) ?? 0) + 1);
    most.set(path, Math.max(most.get(path) ?? 0, open.get(path)));
    await sleep(40);
    open.set(path, open.get(path) - 1);
    return 200;
  });
  const paced = await Receiver.start();
  // Enough webhooks for each process to own some.
  const webhooks = [];
  for (const n of upTo(4)) {
    await at.tenant.webhook(`${slow.url}/${n}`, { maxConcurrency: 3 });
    webhooks.push(await at.tenant.webhook(`${paced.url}/${n}`, { ratePerSecond: 50 }));
  }
  await at.tenant.sendMany(250);
  await Promise.all([slow.received(1000), paced.received(1000)]);
  expect([...most.values()]).toEqual([3, 3, 3, 3]);
  await at.tenant.deliveries('succeeded', 2000);
  // The log has the moments at which requests left. A busy receiver would see them bunched.
  for (const { id } of webhooks) {
    const entries = await at.tenant.api.all(`/v1/log?webhook=${id}&kind=delivered`);
    const times = entries.map((entry) => Date.parse(entry.at));
    expect(times).toHaveLength(250);
    expect(busiestSecond(times)).toBeLessThanOrEqual(53);
    expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(249 * 20 - 100);
  }
});

test('an endpoint that has gone silent gets four requests at once, and all of its share from its first answer', async () => {
  const { tenant } = at;
  const open = new Set();
  const receiver = await Receiver.start((response) => {
    open.add(response.on('close', () => open.delete(response)));
  });
  const webhook = await tenant.webhook(receiver.url, { maxConcurrency: 10, timeoutSeconds: 5 });
  await tenant.sendMany(40);
  await receiver.received(14);
  await eventually(async () =>
    expect(await queueOf(webhook)).toMatchObject({
      state: 'throttled',
      reason: 'It sends at most 4 at once until its endpoint answers again.',
      depth: 30,
    }),
  );
  expect([open.size, receiver.requests.length]).toEqual([4, 14]);

  [...open][0].end();
  await eventually(() => expect(open.size).toBe(10));
  receiver.respond = () => 200;
  for (const response of open) response.end();
  await tenant.deliveries('succeeded', 30);
});

test('a slow rate keeps its pace with nothing else going on', async () => {
  const receiver = await Receiver.start();
  await at.tenant.webhook(receiver.url, { ratePerSecond: 1.5 });
  await at.tenant.sendMany(6);
  const times = (await receiver.received(6, 6000)).map((request) => request.at);
  expect(Math.min(...times.slice(1).map((time, index) => time - times[index]))).toBeGreaterThan(600);
});

test('a held webhook keeps its deliveries, and sends them oldest first on release', async () => {
  const { tenant } = at;
  const receiver = await Receiver.start();
  const webhook = await tenant.webhook(receiver.url, { held: true, maxConcurrency: 1 });
  await tenant.sendMany(1200);
  await tenant.deliveries('held', 1200);
  expect(await queueOf(webhook)).toMatchObject({
    state: 'held',
    depth: 1200,
    held: 1200,
    inFlight: 0,
    oldestAgeSeconds: expect.any(Number),
  });
  expect(receiver.requests).toEqual([]);
  await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { held: false });
  await tenant.send('new', '{"n":1200}');
  expect(numbersOf(await receiver.received(1201))).toEqual(upTo(1201));
  await eventually(async () =>
    expect(await queueOf(webhook)).toMatchObject({ state: 'idle', depth: 0, oldestAgeSeconds: null }),
  );
});

test('in order, a retry blocks the next of its mailbox, and a failure or a cancel does not', async () => {
  const { tenant } = at;
  const receiver = await Receiver.start((_, { body }) => [400, 503][JSON.parse(body).n] ?? 200);
  const webhook = await tenant.webhook(receiver.url, { ordered: true });
  await tenant.api.post('/v1/mailboxes', { id: 'orders' });
  await tenant.setActive(webhook, true, 'orders');
  await tenant.sendMany(4);
  const [blocker] = await tenant.deliveries('retrying', 1);
  await tenant.send('other', '{"n":9}', { mailbox: 'orders' });
  await tenant.deliveries('succeeded', 1);
  await eventually(async () =>
    expect(await queueOf(webhook)).toMatchObject({
      state: 'blocked',
      depth: 3,
      retrying: 1,
      nextAttemptAt: blocker.nextAttemptAt,
      reason: expect.stringContaining('in order'),
    }),
  );
  await tenant.api.post(`/v1/deliveries/${blocker.id}/cancel`);
  expect(numbersOf(await receiver.received(5))).toEqual([0, 1, 9, 2, 3]);
});

test('turning ordered on and off reaches the deliveries that wait', async () => {
  const { tenant } = at;
  const receiver = await Receiver.start((_, { body }) => (body === '{"n":0}' ? 503 : 200));
  const webhook = await tenant.webhook(receiver.url);
  await tenant.sendMany(1);
  await tenant.deliveries('retrying', 1);
  await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { ordered: true });
  await tenant.send('next', '{"n":1}');
  await eventually(async () => expect(await queueOf(webhook)).toMatchObject({ state: 'blocked', depth: 2 }));
  expect(receiver.requests).toHaveLength(1);
  await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { ordered: false });
  expect(numbersOf(await receiver.received(2))).toEqual([0, 1]);
});

test('the queues say why each lane waits', async () => {
  const { tenant } = at;
  const receiver = await Receiver.start(
    (_, { path }) => ({ '/hangs': undefined, '/down': 503, '/paced': 200 })[path],
  );
  await tenant.webhook(`${receiver.url}/hangs`, { maxConcurrency: 2 });
  await tenant.webhook(`${receiver.url}/down`);
  await tenant.webhook(`${receiver.url}/paced`, { ratePerSecond: 0.01 });
  await tenant.sendMany(5);
  await eventually(async () =>
    expect(await tenant.api.all('/v1/queues', 2)).toMatchObject([
      {
        state: 'throttled',
        reason: 'It sends at most 2 at once.',
        depth: 5,
        inFlight: 2,
        failingSince: null,
      },
      { state: 'retrying', depth: 5, retrying: 5, failingSince: expect.any(String) },
      { state: 'throttled', reason: 'It sends at most 0.01 a second.', depth: 4 },
    ]),
  );
});
