import { createHash } from 'node:crypto';
import { eventually, Receiver } from '@hookyard/testing';
import { Webhook } from 'standardwebhooks';
import { previewOfManyRows, RUNAWAY_TRANSFORMS } from '../support/costly-inputs.js';
import { INVOICE, kindsOf, useInstallation } from '../support/installation.js';

const at = useInstallation();
const TASK = { id: 3920415, name: 'Books', urls: ['https://example.com/list'] };
const sendTask = (rows, fields = {}) =>
  at.tenant.send(undefined, rows, {
    type: rows === 'null' ? 'task.finished' : 'task.data',
    task: TASK,
    ...fields,
  });
const rowIds = (receiver) =>
  receiver.bodies.map((body) => JSON.parse(body).data_list?.map(({ _id }) => Number(_id)) ?? 'finish');

describe('scraper tasks', () => {
  test("go out in ScrapeStorm's format, signed afresh on each attempt, and finish waits for a retry", async () => {
    const receiver = await Receiver.start((_, __, count) => (count === 1 ? 503 : 200));
    const { token } = await at.tenant.webhook(receiver.url, {
      trigger: 'task',
      token: 't0ken',
      retry: { delays: [1.1] },
    });
    await sendTask('[{"price":7.00,"id":9007199254740995}, "two"]');
    await sendTask('[3]');
    await sendTask('null');
    const requests = await receiver.received(4);
    const expected = (index, type, list = '') => {
      const timestamp = requests[index].headers['webhook-timestamp'];
      const sign = createHash('md5').update(`t0ken${timestamp}`).digest('hex');
      return `{"task_id":3920415,"task_name":"Books","type":"${type}","urls":["https://example.com/list"],"sign":"${sign}","timestamp":${timestamp}${list}}`;
    };
    const first =
      ',"data_list":[{"_id":"0000000000001","data":{"price":7.00,"id":9007199254740995}},{"_id":"0000000000002","data":"two"}]';
    expect(receiver.bodies).toEqual([
      expected(0, 'data', first),
      expected(1, 'data', first),
      expected(2, 'data', ',"data_list":[{"_id":"0000000000003","data":3}]'),
      expected(3, 'finish'),
    ]);
    expect(receiver.bodies[1]).not.toBe(receiver.bodies[0]);
    expect([token, requests[0].headers['content-type'], requests[0].headers['x-parseur-event']]).toEqual([
      '***',
      'application/json; charset=utf-8',
      undefined,
    ]);
  });

  test('rows keep their numbers through repeats and replays, and each task counts for itself', async () => {
    const receiver = await Receiver.start();
    const webhook = await at.tenant.webhook(receiver.url, { trigger: 'task', token: 't', ordered: true });
    await sendTask('[1,2]', { id: 'a' });
    await sendTask('[1,2]', { id: 'a' });
    await sendTask('[1]', { task: { ...TASK, id: 'other' } });
    await sendTask('[3,4]');
    await sendTask('null');
    await at.tenant.deliveries('succeeded', 4);
    await at.tenant.api.post('/v1/replays', { webhook: webhook.id, which: 'all', from: '2026-01-01' });
    await receiver.received(8);
    const once = [[1, 2], [1], [3, 4], 'finish'];
    expect(rowIds(receiver)).toEqual([...once, ...once]);
    expect(JSON.parse(receiver.bodies[1]).task_id).toBe('other');
    for (const { body, headers } of receiver.requests)
      expect(() => new Webhook(webhook.secret).verify(body, headers)).not.toThrow();
  });

  test('a replay includes an event that was accepted just before it', async () => {
    const receiver = await Receiver.start();
    const webhook = await at.tenant.webhook(receiver.url, { trigger: 'task', token: 't' });
    await sendTask('[1]');
    await at.tenant.api.post('/v1/replays', { webhook: webhook.id, which: 'all', from: '2026-01-01' });
    await receiver.received(2);
    expect(rowIds(receiver)).toEqual([[1], [1]]);
  });

  test('on Kafka, a record with no key is rejected', async () => {
    const receiver = await Receiver.start();
    await at.tenant.webhook(receiver.url, { trigger: 'task', token: 't' });
    const { kcat } = at.installation;
    const record = JSON.stringify({
      account: at.tenant.id,
      mailbox: 'invoices',
      type: 'task.data',
      task: TASK,
      data: [1, 2],
    });
    await kcat.produce('task.reported', [record]);
    await kcat.produce('task.reported', [record, record], '-k', 'books');
    await receiver.received(2);
    expect(rowIds(receiver)).toEqual([
      [1, 2],
      [3, 4],
    ]);
    await eventually(async () =>
      expect(await at.tenant.api.all('/v1/rejections')).toMatchObject([{ code: 'key_required' }]),
    );
  });
});

describe('the other triggers', () => {
  test('table.processed.flattened sends a request a row, and its URL and filter see the columns', async () => {
    const receiver = await Receiver.start();
    const filter = { field: 'Items.total', op: 'gt', value: 0 };
    await at.tenant.webhook(`${receiver.url}/{number}/{sku}`, {
      trigger: 'table.processed.flattened',
      ordered: true,
      filter,
    });
    await at.tenant.send(
      'doc',
      '{"number":"1","total":7.0,"Items":[{"sku":"A","total":7.00,"size":{"w":1}},{"sku":"free","total":0},{"sku":"B","total":1e1}]}',
    );
    expect((await at.tenant.document('doc')).sent).toBe(2);
    expect(receiver.requests.map(({ path, body }) => [path, body])).toEqual([
      ['/1/A', '{"number":"1","total":7.0,"sku":"A","Items.total":7.00,"size.w":1}'],
      ['/1/B', '{"number":"1","total":7.0,"sku":"B","Items.total":1e1}'],
    ]);
  });

  test('document.export_failed tells of a delivery that failed for good, and its own failure raises no other', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start(() => 500);
    const failing = await tenant.webhook(`${receiver.url}/erp`, { retry: { delays: [0] } });
    const alarm = await tenant.webhook(`${receiver.url}/alarm/{document}`, {
      trigger: 'document.export_failed',
      retry: { delays: [] },
    });
    await tenant.send('doc');
    await tenant.delivery(alarm, 'failed');
    const { id } = await tenant.delivery(failing, 'failed');
    expect(receiver.requests[2]).toMatchObject({
      path: '/alarm/doc',
      headers: { 'x-parseur-event': 'document.export_failed' },
      body: `{"event":"document.export_failed","mailbox":"invoices","document":"doc","status":"export_failed","delivery":"${id}","webhook":"${failing.id}","error":"http_status"}`,
    });
    await tenant.send('next');
    await tenant.deliveries('failed', 4);
    expect(receiver.requests).toHaveLength(6);
    expect((await tenant.document('doc', 'export_failed')).eventType).toBe('document.processed');
  });

  test('event sends any JSON byte for byte, for the types that match', async () => {
    const [orders, all] = [await Receiver.start(), await Receiver.start()];
    await at.tenant.webhook(orders.url, { trigger: 'event', eventTypes: ['order.*'], ordered: true });
    await at.tenant.webhook(all.url, { trigger: 'event', ordered: true });
    await at.tenant.send('doc');
    for (const [type, data] of [
      ['order.paid', '[ 7.0 ]'],
      ['user.left', '"Zoë"'],
      ['order.item.added', 'null'],
    ])
      await at.tenant.send(undefined, data, { type });
    await at.tenant.deliveries('succeeded', 5);
    expect([orders.bodies, all.bodies]).toEqual([
      ['[ 7.0 ]', 'null'],
      ['[ 7.0 ]', '"Zoë"', 'null'],
    ]);
    expect(Object.keys(orders.requests[0].headers).filter((name) => /hookyard|parseur/.test(name))).toEqual([
      'hookyard-event',
      'hookyard-event-id',
      'hookyard-mailbox',
    ]);
  });
});

describe('filters and transforms', () => {
  test('a filter keeps its digits, and the story says when it did not match', async () => {
    const receiver = await Receiver.start();
    const filter = '{"field":"id","op":"eq","value":9007199254740995}';
    const { text } = await at.tenant.api.call(
      'POST',
      '/v1/webhooks',
      `{"mailbox":"invoices","name":"ERP","url":"${receiver.url}","filter":${filter}}`,
    );
    expect(text).toContain(`"filter":${filter},`);
    await at.tenant.send('near', '{"id":9007199254740996}');
    await at.tenant.send('exact', '{"id":9007199254740995}');
    expect((await at.tenant.document('near')).notSent).toMatchObject([
      { reason: 'filtered', message: 'Not sent to "ERP": its filter does not match.' },
    ]);
    expect((await at.tenant.document('exact')).sent).toBe(1);
  });

  test('a transform shapes the body, keeps the digits that it passes on, and is what is signed', async () => {
    const receiver = await Receiver.start();
    const transform =
      'total > 10 ? {"id": id, "total": total, "sum": $sum(Items.total), "prices": Items.total}';
    const webhook = await at.tenant.webhook(`${receiver.url}/{number}`, { transform });
    await at.tenant.send('small', '{"total":1}');
    await at.tenant.send('doc', INVOICE.replace('{', '{"id":9007199254740995,'));
    const [{ path, body, headers }] = await receiver.received();
    expect([path, body]).toEqual([
      '/1001',
      '{"id":9007199254740995,"total":19.50,"sum":19.5,"prices":[7.00,12.50]}',
    ]);
    expect(() => new Webhook(webhook.secret).verify(body, headers)).not.toThrow();
    expect((await at.tenant.document('small')).notSent).toMatchObject([{ reason: 'no_output' }]);
  });

  test.each(RUNAWAY_TRANSFORMS)(
    "an expression that %s fails its deliveries, and no other account's",
    async (_, transform, error) => {
      const other = await at.installation.tenant();
      const receiver = await Receiver.start();
      await at.tenant.webhook(receiver.url, { transform });
      await other.webhook(receiver.url, { transform: '{"fine": true}' });
      await at.tenant.sendMany(5);
      await other.send('doc');
      await receiver.received();
      expect((await at.tenant.deliveries('failed', 5)).map((failed) => failed.error)).toEqual(
        Array(5).fill(error),
      );
      expect(receiver.bodies).toEqual(['{"fine":true}']);
    },
  );

  test.each([
    [{ transform: '{"a": ' }, '/transform'],
    [{ transform: '$eval("1")' }, '/transform'],
    [{ filter: { field: 'a', op: 'like', value: 1 } }, '/filter/op'],
    [{ trigger: 'task' }, '/token'],
    [{ trigger: 'task', token: 't', transform: '$' }, '/transform'],
    [{ trigger: 'document.processed', eventTypes: ['order.*'] }, '/eventTypes'],
    [{ trigger: 'event', eventTypes: ['order created'] }, '/eventTypes/0'],
  ])('%j is refused on saving', async (fields, pointer) => {
    const { body } = await at.tenant.api.call('POST', '/v1/webhooks', {
      mailbox: 'invoices',
      url: 'https://example.com/',
      ...fields,
    });
    expect(body).toMatchObject({ status: 422, errors: [{ pointer }] });
  });
});

describe('costly webhooks', () => {
  const comparisons = Array.from({ length: 100 }, (_, value) => ({
    field: 'list',
    op: 'contains',
    value: -1 - value,
  }));

  test('a filter gives its verdict however long that takes', async () => {
    const receiver = await Receiver.start();
    await at.tenant.webhook(receiver.url, { filter: { any: comparisons } });
    const list = Array(100_000).fill(1);
    for (const [document, last] of [
      ['no', 1],
      ['yes', -100],
    ])
      await at.tenant.send(document, JSON.stringify({ list: [...list, last] }));
    expect((await at.tenant.document('no')).notSent).toMatchObject([{ reason: 'filtered' }]);
    expect((await at.tenant.document('yes')).outcome).toBe('delivered');
  });

  test("a transform that runs too long on all of a table's rows together fails once", async () => {
    const [[, transform]] = RUNAWAY_TRANSFORMS;
    const webhook = await at.tenant.webhook((await Receiver.start()).url, {
      trigger: 'table.processed.flattened',
      transform,
    });
    await at.tenant.send('doc', JSON.stringify({ Items: Array(20).fill({}) }));
    expect(await at.tenant.delivery(webhook, 'failed')).toMatchObject({
      row: null,
      error: 'transform_timeout',
      detail: 'The transform ran for over 2.5 s on the 20 rows of this table.',
    });
  });

  test("a table's rows share the document's other fields, and a filter sees a row's arrays", async () => {
    const { requests } = await at.tenant.api.post('/v1/previews', previewOfManyRows());
    expect(requests).toMatchObject([{ row: 5001, body: '{"a.b":1,"tags.0":"x"}' }]);
  });
});

describe('previews and tests', () => {
  test('a test that has nothing to send says so under the id that it gave', async () => {
    const webhook = await at.tenant.webhook('https://example.com/', { transform: 'total > 100 ? $' });
    const { delivery } = await at.tenant.api.post(`/v1/webhooks/${webhook.id}/test`);
    expect(await at.tenant.delivery(webhook, 'failed')).toMatchObject({
      id: delivery,
      error: 'nothing_to_send',
      attempts: [],
    });
  });
  test('a preview of a logged event is the request that was sent, with its secrets masked, and sends nothing', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start();
    const url = `http://user:password@127.0.0.1:${receiver.port}/{number}?key=secret`;
    const webhook = await tenant.webhook(url, {
      headers: { 'X-Key': 'secret' },
      trigger: 'document.processed.flattened',
    });
    await tenant.send('doc', INVOICE, { id: 'e1' });
    await tenant.send('later', '{"number":"2"}');
    await tenant.deliveries('succeeded', 2);
    const sent = receiver.requests.find(({ path }) => path.startsWith('/1001'));
    for (const logged of [{ document: 'doc' }, { event: 'e1' }]) {
      const { requests } = await tenant.api.post('/v1/previews', { webhook: webhook.id, logged });
      expect(requests).toMatchObject([
        { method: 'POST', url: `http://user:***@127.0.0.1:${receiver.port}/1001?key=***`, body: sent.body },
      ]);
      expect(
        Object.fromEntries(
          new Headers({
            ...requests[0].headers,
            host: sent.headers.host,
            connection: 'keep-alive',
            'content-length': sent.bytes.length,
          }),
        ),
      ).toEqual({
        ...sent.headers,
        authorization: 'Basic ***',
        'x-key': '***',
        'webhook-signature': '***',
        'webhook-timestamp': expect.stringMatching(/^\d+$/),
      });
    }
    expect(
      (await tenant.api.post('/v1/previews', { webhook: webhook.id, logged: {} })).requests[0].body,
    ).toBe('{"number":"2"}');
    expect(
      (await tenant.api.call('POST', '/v1/previews', { webhook: webhook.id, logged: { document: 'none' } }))
        .status,
    ).toBe(404);
    expect([receiver.requests.length, (await tenant.api.all('/v1/deliveries')).length]).toEqual([2, 2]);
  });

  test('a draft is previewed on a sample, and says why it would send nothing', async () => {
    const preview = (draft, data = INVOICE) =>
      at.tenant.api.call(
        'POST',
        '/v1/previews',
        `{"mailbox":"invoices","draft":${JSON.stringify({ url: 'https://example.com/', ...draft })},"event":{"data":${data}}}`,
      );
    expect(
      (await preview({ trigger: 'table.processed.flattened', transform: '{"t": `Items.total`}' })).body,
    ).toMatchObject({
      total: 2,
      requests: [
        { row: 1, body: '{"t":7.00}' },
        { row: 2, body: '{"t":12.50}' },
      ],
    });
    expect((await preview({ filter: { field: 'x', op: 'exists' } })).body).toEqual({
      requests: [],
      total: 0,
      skipped: 'filtered',
      failure: null,
    });
    expect((await preview({ url: 'https://example.com/{x}' })).body.failure.error).toBe('url_placeholder');
    expect((await preview({ transform: '(' })).body.errors[0].pointer).toBe('/draft/transform');
    expect((await preview({}, '[]')).body.errors[0].pointer).toBe('/event/data');
  });

  test.each([
    [{}, /^\{"ref":"sample","number":"1001"/],
    [{ trigger: 'table.processed.flattened', filter: { field: 'x', op: 'exists' } }, /"sku":"A"/],
    [{ trigger: 'document.template_needed' }, /"document":"sample"/],
    [{ trigger: 'event', eventTypes: ['order.*'], disabled: true }, /"number":"1001"/],
  ])('a test of %j sends one request, and makes no document', async (fields, body) => {
    const receiver = await Receiver.start();
    const webhook = await at.tenant.webhook(`${receiver.url}/{ref}`, fields);
    const { delivery } = await at.tenant.api.post(`/v1/webhooks/${webhook.id}/test`);
    expect((await at.tenant.delivery(webhook, 'succeeded')).id).toBe(delivery);
    expect(receiver.requests).toMatchObject([
      { path: '/sample', body: expect.stringMatching(body), headers: { 'hookyard-test': 'true' } },
    ]);
    expect(await at.tenant.api.all('/v1/documents')).toEqual([]);
  });

  test.each(['task', 'document.export_failed'])('the %s trigger has a sample too', async (trigger) => {
    const receiver = await Receiver.start();
    const webhook = await at.tenant.webhook(receiver.url, { trigger, token: 't' });
    await at.tenant.api.post(`/v1/webhooks/${webhook.id}/test`);
    expect(Object.keys(JSON.parse((await receiver.received())[0].body))).toContain(
      trigger === 'task' ? 'data_list' : 'error',
    );
  });

  test("a test sends the caller's sample once, also when paused, and neither a retry nor a replay follows", async () => {
    const { tenant } = at;
    const receiver = await Receiver.start(() => 503);
    const webhook = await tenant.webhook(receiver.url);
    await tenant.setActive(webhook, false);
    const { event } = await tenant.api.post(
      `/v1/webhooks/${webhook.id}/test`,
      '{"event":{"data":{"n": 7.0}}}',
    );
    await tenant.delivery(webhook, 'failed');
    expect([receiver.bodies, kindsOf({ story: await tenant.api.all(`/v1/log?event=${event}`) })]).toEqual([
      ['{"n": 7.0}'],
      ['failed', 'tested'],
    ]);
    await tenant.setActive(webhook, true);
    for (const which of ['failed', 'all']) {
      expect(
        (
          await tenant.api.post('/v1/replays', {
            webhook: webhook.id,
            which,
            from: '2026-01-01',
            dryRun: true,
          })
        ).total,
      ).toBe(0);
    }
  });
});
