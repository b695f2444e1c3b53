import { eventually, Receiver, Tenant, TestFlow } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();

const paid = (data, fields = {}) => ({ type: 'invoice.paid', data, ...fields });
const bodiesOf = (receiver) => receiver.requests.map(({ body }) => body.toString()).sort();
const cloudEvent = (id, fields) => ({ specversion: '1.0', type: 'invoice.paid', id, data: id, ...fields });
const produce = (events) =>
  at.installation.kcat.produce(
    'event.published',
    events.map((event) => JSON.stringify({ account: at.tenant.id, ...event })),
  );

async function refusal(api, method, path, payload) {
  const { status, body } = await api.call(method, path, payload);
  return [status, body.code, ...body.errors.map(({ pointer }) => pointer)].join(' ');
}

test('an event and a webhook need no mailbox, whichever way the event comes', async () => {
  const { api } = at.tenant;
  const listed = async () => (await api.all('/v1/mailboxes')).map(({ id }) => id);
  expect(await api.get('/v1/mailboxes/default')).toMatchObject({ id: 'default', name: null });
  expect(await api.all('/v1/mailboxes/default/webhooks')).toEqual([]);
  expect(await listed()).toEqual(['invoices']);
  const receiver = await Receiver.start();
  const draft = { url: receiver.url, eventTypes: ['invoice.*'] };
  expect(await api.post('/v1/previews', { draft })).toMatchObject({ total: 1 });
  expect(await api.post('/v1/webhooks', draft)).toMatchObject({ mailbox: 'default', trigger: 'event' });
  expect(await listed()).toEqual(['invoices', 'default']);

  await api.post('/v1/events', cloudEvent('own mailbox', { source: 'invoices' }));
  await api.post('/v1/events', paid('http'));
  await api.post('/v1/events/batch', [
    paid('batch', { mailbox: null }),
    cloudEvent('cloud', { source: 'urn:shop' }),
  ]);
  await produce([paid('kafka'), cloudEvent('kafka cloud', { source: 'urn:shop' })]);
  await (await TestFlow.create(api, [{ type: 'emit', eventType: 'invoice.sent' }])).post({ from: 'flow' });
  await at.tenant.deliveries('succeeded', 6);
  expect(bodiesOf(receiver)).toEqual([
    '"batch"',
    '"cloud"',
    '"http"',
    '"kafka cloud"',
    '"kafka"',
    '{"from":"flow"}',
  ]);

  const document = cloudEvent('d', {
    type: 'document.processed',
    source: 'urn:shop',
    subject: 'd',
    data: {},
  });
  expect(await refusal(api, 'POST', '/v1/events', document)).toBe('422 unknown_mailbox /mailbox');
  expect(await refusal(api, 'POST', '/v1/events', paid(1, { type: 'webhook.health' }))).toBe(
    '422 invalid /type',
  );
});

test('the default mailbox can be changed or created, and deleting it only resets it', async () => {
  const { api } = at.tenant;
  expect(await api.patch('/v1/mailboxes/default', { name: 'Mine' })).toMatchObject({ name: 'Mine' });
  const webhook = await api.post('/v1/webhooks', { url: (await Receiver.start()).url, trigger: 'event' });
  await api.delete('/v1/mailboxes/default');
  expect(await api.get('/v1/mailboxes/default')).toMatchObject({ name: null });
  expect(await api.get(`/v1/webhooks/${webhook.id}`)).toMatchObject({ activeIn: [] });
  await api.post('/v1/events', paid(1));
  await api.post('/v1/mailboxes', { id: 'default', name: 'Again' });
  expect(await at.tenant.setActive(webhook, true, 'default')).toMatchObject({ activeIn: ['default'] });
});

test('a webhook that has channels gets only the events that share one, also when they are sent again', async () => {
  const { api } = at.tenant;
  const [all, north] = [await Receiver.start(), await Receiver.start()];
  await api.post('/v1/webhooks', { url: all.url, trigger: 'event' });
  const { id } = await api.post('/v1/webhooks', {
    url: north.url,
    trigger: 'event',
    channels: ['north', 7],
    transform: '$',
  });
  await produce([cloudEvent('c', { source: 's', channels: 'east, 7' })]);
  await at.tenant.deliveries('succeeded', 2);
  await api.post('/v1/events/batch', [
    paid('n', { channels: ['north', 'south'], document: 'n' }),
    paid('s', { channels: ['south'], document: 's', id: 's' }),
    paid('none'),
  ]);
  await at.tenant.deliveries('succeeded', 6);
  expect([bodiesOf(all), bodiesOf(north)]).toEqual([
    ['"c"', '"n"', '"none"', '"s"'],
    ['"c"', '"n"'],
  ]);

  const preview = (choice) => api.post('/v1/previews', { webhook: id, ...choice });
  expect(await preview({})).toMatchObject({ total: 1 });
  expect(await preview({ logged: {} })).toMatchObject({ requests: [{ body: '"n"' }] });
  expect(await preview({ logged: { event: 's' } })).toMatchObject({ total: 0, skipped: 'other_channel' });
  expect(await refusal(api, 'POST', '/v1/events', paid(1, { channels: ['a', {}] }))).toBe(
    '422 invalid /channels/1',
  );

  for (const document of ['n', 's']) await api.post(`/v1/documents/default/${document}/reprocess`);
  await at.tenant.deliveries('succeeded', 9);
  expect(bodiesOf(north)).toEqual(['"c"', '"n"', '"n"']);
});

test('one publish key serves the account that each event names, all or none', async () => {
  const { operator } = at.installation;
  const [one, two] = [at.tenant, await Tenant.create(operator)];
  const made = await operator.post('/v1/keys', { name: 'Product', role: 'publish' });
  expect(made.account).toBeNull();
  expect(await refusal(operator, 'PATCH', `/v1/keys/${made.id}`, { role: 'admin' })).toBe(
    '422 invalid /role',
  );
  expect((await one.api.post('/v1/keys', { name: 'Own', role: 'publish' })).account).toBe(one.id);
  const product = operator.withKey(made.key);
  expect(await refusal(product, 'GET', '/v1/webhooks')).toBe('403 forbidden');
  const receivers = [await Receiver.start(), await Receiver.start()];
  await one.api.post('/v1/webhooks', { url: receivers[0].url, trigger: 'event' });
  await two.api.post('/v1/webhooks', { url: receivers[1].url, trigger: 'event' });
  for (const { id } of [one, two])
    await operator.patch(`/v1/accounts/${id}`, { limits: { bytesPerDay: 10 } });

  const batch = (...events) =>
    refusal(product, 'POST', '/v1/events/batch', [paid(12345678, { account: one.id }), ...events]);
  expect(await batch(paid(0), paid(0, { account: 'nobody' }))).toBe(
    '422 account_required /1/account /2/account',
  );
  expect(await batch(paid(0, { account: 'nobody' }))).toBe('422 unknown_account /1/account');
  expect(await batch(paid(12345678901, { account: two.id }))).toBe('429 quota_exceeded');
  const forOne = product.withHeaders({ 'hookyard-account': one.id });
  expect(await refusal(forOne, 'POST', '/v1/events', paid(0, { account: two.id }))).toBe(
    '422 invalid /account',
  );

  await product.post('/v1/events/batch', [
    paid(1111, { account: one.id, id: 'x' }),
    paid(22, { account: two.id, id: 'x' }),
  ]);
  await product.post('/v1/events', paid(3, { account: two.id }));
  await Promise.all([one.deliveries('succeeded', 1), two.deliveries('succeeded', 2)]);
  expect(receivers.map(bodiesOf)).toEqual([['1111'], ['22', '3']]);
  await eventually(async () =>
    expect(await two.api.all('/v1/usage')).toMatchObject([{ events: 2, bytes: 3 }]),
  );
});
