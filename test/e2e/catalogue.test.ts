import { execFileSync } from 'node:child_process';
import { eventually, Receiver, Tenant } from '@hookyard/testing';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();

const TYPES = '/v1/event-types';
const SCHEMA =
  '{"required":["total"],"properties":{"total":{"$ref":"#/$defs/money"},"2":true,"1":true},"$defs":{"money":{"type":"number","maximum":99999999999999999999.00}}}';
const EXAMPLE = '{"total":19.50,"2":0,"1":12345678901234567890}';
const PAID = `{"description":"It was paid.","schema":${SCHEMA},"examples":[${EXAMPLE}]}`;

const paid = (data, fields = {}) => ({ type: 'invoice.paid', data, ...fields });
const produce = (tenant, events) =>
  at.installation.kcat.produce(
    'event.published',
    events.map((event) => JSON.stringify({ account: tenant.id, ...event })),
    '-p',
    '0',
  );

async function refusal(api, method, path, payload) {
  const { status, body } = await api.call(method, path, payload);
  return [status, body.code, ...body.errors.map(({ pointer }) => pointer)].join(' ');
}

test('types are saved as they were spelled, listed by name, and refused with a pointer', async () => {
  const { api } = at.tenant;
  const saved = await api.put(`${TYPES}/invoice.paid`, PAID);
  expect(saved).toMatchObject({ name: 'invoice.paid', shared: false, deprecated: false, enforce: false });
  expect(await api.put(`${TYPES}/invoice.paid`, PAID)).toEqual(saved);
  expect((await api.call('GET', `${TYPES}/invoice.paid`)).text).toContain(
    `"schema":${SCHEMA},"examples":[${EXAMPLE}]`,
  );
  await api.put(`${TYPES}/orders/create`, { deprecated: true });
  await api.put(`${TYPES}/50%25%2F%C3%A9`, {});
  expect(await api.get(`${TYPES}/orders%2Fcreate`)).toMatchObject({ deprecated: true });
  expect(await api.get(`${TYPES}/50%25/%C3%A9`)).toMatchObject({ name: '50%/é' });
  expect((await api.all(TYPES, 2)).map(({ name }) => name)).toEqual([
    '50%/é',
    'invoice.paid',
    'orders/create',
  ]);
  expect(await api.put(`${TYPES}/invoice.paid`, {})).toMatchObject({
    schema: null,
    createdAt: saved.createdAt,
  });
  expect(await api.get(`${TYPES}/invoice.paid`)).toMatchObject({
    schema: null,
    description: null,
    examples: [],
  });
  await api.delete(`${TYPES}/orders/create`);
  for (const method of ['GET', 'DELETE'])
    expect(await refusal(api, method, `${TYPES}/orders/create`)).toBe('404 not_found');

  const receiver = await Receiver.start();
  const bad = [
    [{ schema: { properties: { a: { type: 'text' } } } }, '/schema/properties/a/type'],
    [{ schema: { $ref: `${receiver.url}/schema.json` } }, '/schema/$ref'],
    [{ schema: 'object' }, '/schema'],
    [{ schema: { title: 'x'.repeat(140_000) } }, '/schema'],
    [{ schema: { required: ['id'] }, examples: [{ id: 1 }, {}] }, '/examples/1/id'],
    [{ examples: {} }, '/examples'],
    [{ enforce: true }, '/enforce'],
    [{ example: 1 }, '/example'],
  ];
  for (const [body, pointer] of bad)
    expect(await refusal(api, 'PUT', `${TYPES}/x`, body)).toContain(`422 invalid ${pointer}`);
  expect(await refusal(api, 'PUT', `${TYPES}/a%20b`, {})).toBe('422 invalid /name');
  expect(receiver.requests).toEqual([]);
});

test("the operator's types are every account's, and an account's own go with it", async () => {
  const [{ api, id }, { operator }] = [at.tenant, at.installation];
  const other = await Tenant.create(operator);
  await operator.put(`${TYPES}/ping`, { description: 'Shared' });
  try {
    expect(await refusal(api, 'DELETE', `${TYPES}/ping`)).toBe('403 forbidden');
    await api.put(`${TYPES}/ping`, { description: 'Own' });
    expect(await api.all(TYPES)).toMatchObject([{ description: 'Own', shared: false }]);
    for (const caller of [other.api, operator])
      expect(await caller.all(TYPES)).toMatchObject([{ description: 'Shared', shared: true }]);
    await api.delete(`${TYPES}/ping`);
    expect(await api.get(`${TYPES}/ping`)).toMatchObject({ shared: true });
  } finally {
    await operator.delete(`${TYPES}/ping`);
  }
  await api.put(`${TYPES}/kept`, { description: 'Private' });
  await operator.delete(`/v1/accounts/${id}`);
  const changes = (await at.installation.kcat.consume('registry.changed')).map((line) => JSON.parse(line));
  expect(changes.findLast((change) => change.id === 'kept')).toMatchObject({ account: id, state: null });
});

test('the catalogue checks what webhooks subscribe to, and feeds previews, tests and samples', async () => {
  const { api } = at.tenant;
  const receiver = await Receiver.start();
  const { url } = receiver;
  const earlier = await api.post('/v1/webhooks', { url, eventTypes: ['gone'] });
  await api.put(`${TYPES}/invoice.paid`, PAID);
  await api.put(`${TYPES}/invoice.created`, {});
  await api.put(`${TYPES}/invoice.voided`, { examples: [{ void: true }] });
  const draft = { url, eventTypes: ['invoice.*', 'invoice.payed'] };
  expect((await api.call('POST', '/v1/webhooks', draft)).body).toMatchObject({
    status: 422,
    errors: [{ pointer: '/eventTypes/1', detail: expect.stringContaining('The nearest is "invoice.paid".') }],
  });
  expect(await refusal(api, 'POST', '/v1/previews', { draft })).toBe(
    '422 unknown_event_type /draft/eventTypes/1',
  );
  await api.patch(`/v1/webhooks/${earlier.id}`, { name: 'Renamed', eventTypes: ['gone', 'invoice.paid'] });
  expect(await refusal(api, 'PATCH', `/v1/webhooks/${earlier.id}`, { eventTypes: ['new'] })).toBe(
    '422 unknown_event_type /eventTypes/0',
  );

  const webhook = await api.post('/v1/webhooks', { url, eventTypes: ['invoice.*'] });
  const preview = async (event) => (await api.post('/v1/previews', { webhook: webhook.id, event })).requests;
  expect(await preview()).toMatchObject([{ body: EXAMPLE, headers: { 'hookyard-event': 'invoice.paid' } }]);
  expect(await preview({ type: 'invoice.voided' })).toMatchObject([{ body: '{"void":true}' }]);
  expect((await api.call('GET', '/v1/previews/samples?eventType=invoice.*')).text).toBe(
    `[${EXAMPLE},{"void":true}]`,
  );
  const { delivery } = await api.post(`/v1/webhooks/${webhook.id}/test`);
  expect((await at.tenant.delivery(webhook, 'succeeded')).id).toBe(delivery);
  expect(receiver.requests.map(({ body }) => body.toString())).toEqual([EXAMPLE]);
});

test('a schema that is enforced refuses over HTTP, and rejects on Kafka until a retry fits', async () => {
  const { api } = at.tenant;
  const receiver = await Receiver.start();
  await api.post('/v1/webhooks', { url: receiver.url, trigger: 'event', maxConcurrency: 1 });
  await api.put(`${TYPES}/invoice.paid`, PAID);
  await api.post('/v1/events', paid('not enforced'));
  await api.put(`${TYPES}/invoice.paid`, `{"schema":${SCHEMA},"enforce":true}`);
  expect(await refusal(api, 'POST', '/v1/events', paid({ total: '1' }))).toBe(
    '422 schema_mismatch /data/total',
  );
  expect(await refusal(api, 'POST', '/v1/events/batch', [paid({ total: 0 }), paid({})])).toBe(
    '422 schema_mismatch /1/data/total',
  );
  await api.post('/v1/events', paid({ total: 1 }));
  await at.tenant.deliveries('succeeded', 2);
  await produce(at.tenant, [
    paid({ total: 2 }),
    paid({ total: 'x' }),
    { type: 'other', data: 3 },
    paid({ total: 4 }),
  ]);
  await at.tenant.deliveries('succeeded', 5);
  const rejections = () => api.all('/v1/rejections');
  const rejection = { code: 'schema_mismatch', detail: '/data/total: Must be of the type number.' };
  await eventually(async () => expect(await rejections()).toMatchObject([rejection]));
  await api.post('/v1/rejections/retry', {});
  await eventually(async () =>
    expect(await rejections()).toMatchObject([{ ...rejection, retriedAt: expect.any(String) }]),
  );
  await api.put(`${TYPES}/invoice.paid`, { schema: { required: ['total'] }, enforce: true });
  await api.post('/v1/rejections/retry', {});
  await at.tenant.deliveries('succeeded', 6);
  expect(receiver.requests.map(({ body }) => JSON.parse(body))).toEqual([
    'not enforced',
    { total: 1 },
    { total: 2 },
    3,
    { total: 4 },
    { total: 'x' },
  ]);
});

test("one account's slow pattern delays only its own events", async () => {
  const [slow, quick] = [at.tenant, await Tenant.create(at.installation.operator)];
  const receiver = await Receiver.start();
  for (const { api } of [slow, quick]) {
    await api.put(`${TYPES}/invoice.paid`, { schema: { pattern: '^(a+)+$' }, enforce: true });
    await api.post('/v1/webhooks', { url: receiver.url, trigger: 'event' });
  }
  const costly = paid(`${'a'.repeat(60)}!`);
  await produce(slow, [costly, costly, costly, costly, paid('aa')]);
  await produce(quick, [paid('a')]);
  await eventually(
    () => expect(receiver.requests.map(({ body }) => body.toString())).toEqual(['"a"', '"aa"']),
    50_000,
  );
  await eventually(async () =>
    expect(await slow.api.all('/v1/rejections?code=schema_too_costly')).toHaveLength(4),
  );
  expect(await refusal(slow.api, 'POST', '/v1/events', costly)).toBe('422 schema_too_costly /data');
});

test('the catalogue is exported as OpenAPI, and its references still resolve', async () => {
  const { api } = at.tenant;
  await api.put(`${TYPES}/invoice.paid`, PAID);
  await api.put(`${TYPES}/ping`, { deprecated: true });
  const tree = {
    $id: 'https://shop.example/tree',
    properties: { name: { $ref: '#name' }, below: { items: { $ref: '#' } } },
    $defs: { 'a b': { $anchor: 'name', type: 'string' } },
  };
  await api.put(`${TYPES}/orders/create`, { schema: tree });
  await api.put(`${TYPES}/orders:create`, { schema: false });
  const { text, body } = await api.call('GET', '/v1/catalogue/openapi.json');
  // The validator is an ES module, which Jest cannot load.
  const script = `
    import { json } from 'node:stream/consumers';
    import { Validator } from '@seriousme/openapi-schema-validator';
    const validator = new Validator();
    const result = await validator.validate(await json(process.stdin));
    validator.resolveRefs();
    console.log(JSON.stringify({ ...result, version: validator.version }));`;
  const verdict = execFileSync(process.execPath, ['--input-type=module', '-e', script], { input: text });
  expect(JSON.parse(verdict.toString())).toEqual({ valid: true, version: '3.1' });
  expect(Object.keys(body.webhooks)).toEqual(['invoice.paid', 'orders/create', 'orders:create', 'ping']);
  expect(body.webhooks.ping.post.deprecated).toBe(true);
  for (const exact of [`{"value":${EXAMPLE}}`, '"2":true,"1":true', '99999999999999999999.00'])
    expect(text).toContain(exact);

  const ajv = new Ajv2020({ strict: false }).addSchema(body, 'document');
  const fits = (name, data) =>
    ajv.validate(
      `document${body.webhooks[name].post.requestBody.content['application/json'].schema.$ref}`,
      data,
    );
  expect([1, '1'].map((total) => fits('invoice.paid', { total }))).toEqual([true, false]);
  expect(['1', 1].map((name) => fits('orders/create', { below: [{ name }] }))).toEqual([true, false]);
});
