import { eventually, Receiver, TestFlow } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();

const EVENT = { type: 'order.paid', mailbox: 'invoices', data: '12345678' };
const limit = (limits) => at.installation.operator.patch(`/v1/accounts/${at.tenant.id}`, { limits });
const send = (event = EVENT) => at.tenant.api.call('POST', '/v1/events', event);
const refusalOf = ({ status, body }) => `${status} ${body.code}`;

test('an account has no limits until the operator sets them, and only the operator can', async () => {
  const { api, id } = at.tenant;
  const none = { eventsPerSecond: null, bytesPerDay: null };
  expect((await api.get(`/v1/accounts/${id}`)).limits).toEqual(none);
  expect((await limit({ bytesPerDay: 5 })).limits).toEqual({ ...none, bytesPerDay: 5 });
  expect(refusalOf(await api.call('PATCH', `/v1/accounts/${id}`, { limits: null }))).toBe('403 forbidden');
  expect((await api.patch(`/v1/accounts/${id}`, { name: 'Acme' })).limits.bytesPerDay).toBe(5);
  await expect(limit({ eventsPerSecond: 0 })).rejects.toThrow('/limits/eventsPerSecond');
  expect((await limit(null)).limits).toEqual(none);
});

test('past its events a second an account gets 429, for events and hooks alike, and no other account does', async () => {
  const [other, flow] = [await at.installation.tenant(), await TestFlow.create(at.tenant.api)];
  await limit({ eventsPerSecond: 2 });
  await at.tenant.sendMany(200);
  const refused = await send();
  expect([refusalOf(refused), refusalOf(await flow.post({}))]).toEqual([
    '429 rate_limited',
    '429 rate_limited',
  ]);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(50);
  await other.sendMany(200);
  await limit(null);
  expect((await send()).status).toBe(202);
});

test('past its bytes a day an account gets 429 until midnight, also for what came over Kafka or through another process', async () => {
  const { tenant, installation } = at;
  await limit({ bytesPerDay: 45 });
  expect([(await send()).status, (await send()).status]).toEqual([202, 202]);
  const refused = await tenant.api.call('POST', '/v1/events/batch', [EVENT, EVENT, EVENT]);
  expect(refusalOf(refused)).toBe('429 quota_exceeded');
  expect(Number(refused.headers.get('retry-after'))).toBeCloseTo(86_400 - ((Date.now() / 1000) % 86_400), -2);

  await installation.kcat.produce(
    'event.published',
    Array(2).fill(JSON.stringify({ ...EVENT, account: tenant.id })),
  );
  await eventually(async () => expect(await tenant.api.all('/v1/usage')).toMatchObject([{ bytes: 40 }]));
  await installation.serve(['ingestion']);
  await eventually(async () =>
    expect((await send({ ...EVENT, data: 'x'.repeat(50) })).body.detail).toContain('It has used 40'),
  );
  expect([refusalOf(await send()), (await send({ ...EVENT, data: 12345 })).status]).toEqual([
    '429 quota_exceeded',
    202,
  ]);
});

test('usage counts each event and hook once, by account and day', async () => {
  const { tenant, installation } = at;
  const [other, receiver] = [await installation.tenant(), await Receiver.start()];
  for (const transform of [null, '$']) await tenant.webhook(receiver.url, { transform });
  const flow = await TestFlow.create(tenant.api, []);
  for (let n = 0; n < 2; n++) {
    await tenant.send('doc', '{"n":1}', { id: 'repeated' });
    await flow.post('{"a":"b"}', { 'webhook-id': 'repeated' });
  }
  await other.sendMany(3);
  const day = new Date().toISOString().slice(0, 10);
  const own = {
    account: tenant.id,
    day,
    events: 1,
    hooks: 1,
    bytes: 16,
    deliveries: 2,
    busyMs: expect.any(Number),
  };
  await eventually(async () => expect(await tenant.api.all('/v1/usage')).toEqual([own]));
  await eventually(async () =>
    expect(await installation.operator.all(`/v1/usage?from=${day}`, 2)).toEqual(
      expect.arrayContaining([own, expect.objectContaining({ account: other.id, events: 3 })]),
    ),
  );
  expect(await tenant.api.all(`/v1/usage?to=${day}`)).toEqual([]);
  const metrics = await fetch(`${installation.urlOf('all')}/metrics`, {
    headers: { authorization: `Bearer ${installation.operator.key}` },
  });
  expect(await metrics.text()).toContain(`hookyard_account_busy_ratio{account="${tenant.id}"}`);
});
