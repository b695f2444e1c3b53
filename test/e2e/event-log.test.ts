import { eventually, Receiver } from '@hookyard/testing';
import { command, dumpedText } from '../support/backup.js';
import { kindsOf, useInstallation } from '../support/installation.js';

const at = useInstallation();

const send = (id, data, fields = {}) =>
  at.tenant.api.post(
    '/v1/events',
    `${JSON.stringify({ type: 'invoice.paid', id, ...fields }).slice(0, -1)},"data":${data}}`,
  );
const subscribe = (receiver, fields = {}) =>
  at.tenant.api.post('/v1/webhooks', { url: receiver.url, name: 'ERP', eventTypes: ['*'], ...fields });
const idsIn = async (list, api = at.tenant.api) => (await api.all(`/v1/${list}`)).map(({ id }) => id);
const logged = (name, wanted) =>
  eventually(async () => {
    const event = await at.tenant.api.get(`/v1/events/default/${name}`);
    expect(event).toMatchObject(wanted);
    return event;
  });
async function refusal(method, path, api = at.tenant.api, payload = undefined) {
  const { status, body } = await api.call(method, `/v1/${path}`, payload);
  return `${status} ${body?.code} ${body?.detail}`;
}

test('an event is listed, read, found and sent again with no document, and is told from those with its id', async () => {
  const { api } = at.tenant;
  const [eu, us] = [await Receiver.start(), await Receiver.start()];
  const webhook = await subscribe(eu, { channels: ['eu'] });
  await subscribe(us, { name: 'US', channels: ['us'] });
  const data = '{"total": 19.50,"id":12345678901234567890,"who":"Zo\\u00eb"}';
  await send('a/1', data, { channels: ['eu', 'vip'] });
  const { story, deliveries, ...event } = await logged('a%2F1', { outcome: 'delivered' });
  expect(event).toMatchObject({
    type: 'invoice.paid',
    document: null,
    channels: ['eu', 'vip'],
    sent: 1,
    detail: null,
  });
  expect(deliveries).toEqual(await api.all('/v1/deliveries?type=invoice.paid'));
  expect(story.map(({ message }) => message)).toEqual([
    'The event a/1 (invoice.paid) was received. Queued for "ERP".',
    'Not sent to "US": the event has none of its channels.',
    expect.stringContaining('Delivered to "ERP". The endpoint answered 200'),
  ]);
  expect((await api.call('GET', '/v1/events/default/a%2F1')).text).toContain(`"data":${data}`);
  expect(await api.all('/v1/search?q=Zoë')).toMatchObject([
    { kind: 'event', id: 'a/1', mailbox: 'default', eventType: 'invoice.paid' },
  ]);

  await send('a/1', '1', { type: 'orders/create' });
  await send('a/1', '2', { type: 'orders/create', source: 'urn:shop', channels: ['us'] });
  await logged('a%2F1?type=orders/create', { data: 1, source: null, outcome: 'not_sent' });
  await logged('a%2F1?source=urn:shop', { data: 2, source: 'urn:shop', outcome: 'delivered' });
  await send('twin', '3', { type: 'ping', source: 'a' });
  await send('twin', '4', { type: 'ping', source: 'b' });
  await logged('twin?source=b', { data: 4 });
  for (const method of ['GET', 'DELETE']) {
    expect(await refusal(method, 'events/default/a%2F1')).toBe(
      '422 ambiguous_id /type: Events of the types "invoice.paid" and "orders/create" have this id. Name one in ?type=.',
    );
    expect(await refusal(method, 'events/default/twin')).toContain('sources have this id: "a" and "b"');
  }
  expect(await api.all('/v1/events?channel=vip')).toMatchObject([
    { type: 'invoice.paid', deliveryCounts: { succeeded: 1, failed: 0 } },
  ]);
  expect(await api.all('/v1/stats?type=orders/create')).toMatchObject([{ attempts: 1 }]);

  await api.post('/v1/events/default/a%2F1/reprocess?type=invoice.paid');
  expect(kindsOf(await logged('a%2F1?type=invoice.paid', { sent: 2 }))).toContain('reprocessed');
  expect([eu.bodies, us.bodies]).toEqual([[data, data], ['2']]);
  const count = async (which) =>
    (await api.post('/v1/replays', { webhook: webhook.id, which, from: '2020-01-01', dryRun: true })).total;
  expect([await count('all'), await count('missed')]).toEqual([1, 0]);

  await api.delete('/v1/events/default/a%2F1?type=orders/create');
  await api.delete('/v1/events/default/twin?source=b');
  expect((await api.all('/v1/events')).map(({ source }) => source)).toEqual(['a', 'urn:shop', null]);
});

test('erasing an event takes it from every answer and from Postgres, sends none of it, and outlasts a rebuild', async () => {
  const { installation, tenant } = at;
  const { api } = tenant;
  const echo = await Receiver.start((response, { body }) => void response.end(body));
  const [held, down] = [await Receiver.start(), await Receiver.start(() => 503)];
  const sent = await subscribe(echo, { transform: '{"copy": $}' });
  const waiting = await subscribe(held, { held: true });
  const exhausted = await subscribe(down, { retry: { delays: [], recover: true } });
  await send('e1', '"ERASEME"');
  await installation.kcat.produce('event.published', [
    JSON.stringify({
      account: tenant.id,
      type: 'invoice.paid',
      id: 'e1',
      data: 'ERASEME',
      occurredAt: 'never',
    }),
    JSON.stringify({ account: tenant.id, type: 'invoice.sent', id: 'e1', data: 'kept', occurredAt: 'never' }),
  ]);
  await logged('e1', { deliveryCounts: { succeeded: 1, held: 1, failed: 1 } });
  await api.post(`/v1/webhooks/${sent.id}/test`, { logged: { event: 'e1' } });
  const [{ event: test }] = await tenant.deliveries('succeeded', 2);
  expect(await refusal('POST', `events/default/${test}/reprocess`)).toMatch(/^409 test_event/);
  await eventually(async () => expect(await idsIn('search?q=ERASEME')).toHaveLength(3));
  await send('e1', '"namesake"', { type: 'invoice.sent' });
  await tenant.deliveries('failed', 2);

  await installation.operator
    .withHeaders({ 'hookyard-account': tenant.id })
    .delete('/v1/events/default/e1?type=invoice.paid');
  async function checkGone() {
    for (const list of ['events', 'deliveries', 'log', 'stats'])
      expect([list, await api.all(`/v1/${list}?type=invoice.paid`)]).toEqual([list, []]);
    expect(await idsIn('search?q=ERASEME')).toEqual([]);
    expect(await api.all('/v1/rejections')).toMatchObject([{ value: expect.stringContaining('kept') }]);
    expect(await api.get('/v1/events/default/e1')).toMatchObject({ data: 'namesake' });
    const preview = { webhook: sent.id, logged: { event: 'e1', type: 'invoice.paid' } };
    expect(await refusal('POST', 'previews', api, preview)).toMatch(/^404/);
    await eventually(async () => expect(await dumpedText(installation)).not.toContain('ERASEME'));
  }
  await checkGone();

  // A producer's retry leaves no trace, and the endpoints that come back get only the namesake.
  await send('e1', '"ERASEME"');
  down.respond = () => 200;
  await api.patch(`/v1/webhooks/${waiting.id}`, { held: false });
  await send('e2', '"last"', { type: 'invoice.sent' });
  await tenant.deliveries('succeeded', 6);
  expect(held.bodies.sort()).toEqual(['"last"', '"namesake"']);
  expect(down.bodies.slice(2).sort()).toEqual(['"last"', '"namesake"']);
  expect((await api.all(`/v1/deliveries?webhook=${exhausted.id}`)).map(({ event }) => event)).toEqual([
    'e2',
    'e1',
  ]);
  expect((await command(installation.env, 'rebuild', 'audit')).code).toBe(0);
  await checkGone();

  await send('e1', '"ERASEME, with other data"');
  const { story } = await logged('e1?type=invoice.paid', {
    outcome: 'id_reused',
    data: null,
    deliveries: [],
  });
  expect(story).toMatchObject([
    { kind: 'repeat', message: expect.stringContaining('Hand it in again under a new id.') },
  ]);
  expect(await dumpedText(installation)).not.toContain('ERASEME');
}, 120_000);

test('an event is erased before the log has it, and an id that was only erased is still free', async () => {
  const { api } = at.tenant;
  const receiver = await Receiver.start();
  const webhook = await subscribe(receiver, { held: true });
  await api.delete('/v1/events/default/later');
  await send('early', '"EARLY"');
  await api.delete('/v1/events/default/early');
  await send('later', '"later"');
  await api.patch(`/v1/webhooks/${webhook.id}`, { held: false });
  await logged('later', { outcome: 'delivered' });
  expect([receiver.bodies, await idsIn('events')]).toEqual([['"later"'], ['later']]);
  expect(await refusal('DELETE', 'events/default/unknown', at.installation.operator)).toMatch(
    /^422 account_required/,
  );
});

test('one replay brings a webhook that was disabled all that failed and all that it missed, once each', async () => {
  const { api } = at.tenant;
  const receiver = await Receiver.start(
    (_, { body }) => ({ 1: 200, 2: 400, 3: 503, 4: 410 })[body.toString()],
  );
  const webhook = await subscribe(receiver, {
    maxConcurrency: 1,
    retry: { policy: 'parseur', delays: [], recover: true },
  });
  const replay = { webhook: webhook.id, which: 'undelivered' };
  expect(await refusal('POST', 'replays', api, replay)).toMatch(/^422 invalid \/from/);
  for (const n of [1, 2, 3, 4]) {
    await send(`e${n}`, n);
    await logged(`e${n}`, { outcome: n === 1 ? 'delivered' : 'failed' });
  }
  await eventually(async () => expect((await api.get(`/v1/webhooks/${webhook.id}`)).disabled).toBe(true));
  const missed = [5, 6, 7, 8, 9, 10];
  for (const n of missed) await send(`e${n}`, n);
  await logged('e10', { notSent: [{ reason: 'disabled' }] });
  expect(await api.post('/v1/replays', { ...replay, dryRun: true })).toMatchObject({ total: 9 });

  receiver.respond = () => 200;
  await api.patch(`/v1/webhooks/${webhook.id}`, { disabled: false });
  const jobs = [await api.post('/v1/replays', replay), await api.post('/v1/replays', replay)];
  for (const { id } of jobs)
    await eventually(async () => expect((await api.get(`/v1/replays/${id}`)).status).toBe('completed'));
  await at.tenant.deliveries('succeeded', 10);
  expect(
    receiver.bodies
      .slice(4)
      .map(Number)
      .sort((a, b) => a - b),
  ).toEqual([2, 3, 4, ...missed]);
  expect(await idsIn('deliveries')).toHaveLength(10);
}, 60_000);

test('traffic shows the types that the catalogue lacks, proposes their schemas, and shows where events depart', async () => {
  const { api } = at.tenant;
  const { operator } = at.installation;
  const type = 'orders/paid?%';
  const [path, query] = [`/v1/event-types/${encodeURIComponent(type)}`, `?type=${encodeURIComponent(type)}`];
  const latest = '{"email":"zoe@example.com","items":[{"price":19.50}]}';
  await send('o1', '{"email":"ann@example.com","items":[{"price":7}],"note":null}', { type });
  await send('o2', latest, { type });
  await send('p1', '{}', { type: 'ping' });
  await at.tenant.send('doc');
  const webhook = await subscribe(await Receiver.start(), { eventTypes: ['only.tested'] });
  await api.post(`/v1/webhooks/${webhook.id}/test`);
  await at.tenant.delivery(webhook, 'succeeded');
  const { receivedAt } = await logged('o2', {});
  await logged('p1', {});
  const seen = {
    count: 2,
    countIsPartial: false,
    lastSeenAt: receivedAt,
    catalogued: false,
    hasSchema: false,
  };
  expect(await api.all('/v1/catalogue/traffic', 1)).toEqual([
    { type, ...seen },
    expect.objectContaining({ type: 'ping' }),
  ]);

  const { body: proposal, text } = await api.call('GET', `/v1/catalogue/proposal${query}`);
  expect(text).toContain(`"example":${latest}`);
  expect(proposal).toMatchObject({
    samples: 2,
    exampleEvent: { id: 'o2' },
    schema: { required: ['email', 'items'] },
  });
  const shared = await operator.get(`/v1/catalogue/proposal${query}`);
  expect(shared).toEqual({
    ...proposal,
    example: { email: 'name@example.com', items: [{ price: 1.5 }], note: null },
    exampleEvent: null,
  });
  expect(await refusal('GET', `catalogue/departures${query}`)).toMatch(/^404/);
  await operator.put(path, { schema: shared.schema, examples: [shared.example] });
  expect((await api.all('/v1/catalogue/traffic?catalogued=false')).map((each) => each.type)).toEqual([
    'ping',
  ]);

  await send('o3', '{"items":[{"price":"1"},{"price":"2"}]}', { type });
  await send('o4', '{"email":"a@example.com","items":[{"price":1},{"price":null}]}', { type });
  await logged('o4', {});
  const report = await api.get(`/v1/catalogue/departures${query}`);
  expect(report).toMatchObject({
    checked: 4,
    departing: 2,
    groups: [
      {
        pointer: '/items/*/price',
        keyword: 'type',
        count: 2,
        events: [{ id: 'o4', mailbox: 'default' }, { id: 'o3' }],
      },
      { pointer: '/email', keyword: 'required', count: 1 },
    ],
  });
  expect(await operator.get(`/v1/catalogue/departures${query}`)).toEqual(report);
  await api.put(path, {});
  expect(await refusal('GET', `catalogue/departures${query}`)).toMatch(/^409 no_schema/);
  expect(await operator.get(`/v1/catalogue/departures${query}`)).toMatchObject({ checked: 0 });
  await operator.delete(path);
}, 60_000);
