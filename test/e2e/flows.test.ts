import { eventually, Receiver, TestFlow } from '@hookyard/testing';
import { parse } from 'csv-parse/sync';
import { INVOICE, useInstallation } from '../support/installation.js';
import { startHookyard } from '../support/processes.js';
import { APPEND, exportOf, rowsOf } from '../support/tables.js';

// No range is allowed here, so that only a flow's own link can be reached.
const at = useInstallation({ HOOKYARD_ALLOW_TARGETS: '' });
const flowOf = (steps = undefined, fields = {}) => TestFlow.create(at.tenant.api, steps, fields);
const upsert = (fields = {}) => ({ ...APPEND, mode: 'upsert', key: ['id'], ...fields });
const compute = (column, expression) => ({ type: 'compute', column, expression });

const hookyard = (args) =>
  startHookyard(args, {
    env: { HOOKYARD_URL: at.installation.urlOf('all'), HOOKYARD_KEY: at.tenant.api.key },
  }).ended;

async function post(flow, ...bodies) {
  for (const body of bodies) await flow.post(body);
  await flow.drained();
}

describe('drafts and versions', () => {
  test('a link captures hooks, a draft is built on them, and one call runs them in order', async () => {
    const { api } = at.tenant;
    const flow = await flowOf();
    expect((await api.call('POST', `${flow.path}/preview`)).body.code).toBe('no_hook');
    const first = await flow.post('{"order":1,"Items":[{"n":7.0},{"n":8}]}');
    await flow.post('{"order":2,"Items":[{"n":9}]}');
    await api.put(`${flow.path}/draft`, { steps: [{ type: 'expand', column: 'Items' }, APPEND] });
    const rows = { columns: ['order', 'Items.n'], rows: [{ order: 2, 'Items.n': 9 }], total: 1 };
    expect(await api.post(`${flow.path}/preview`)).toMatchObject({
      input: { columns: ['order', 'Items'] },
      steps: [rows, rows],
      error: null,
    });
    expect((await api.call('POST', `${flow.path}/preview`, { run: first.body.id })).text).toContain(
      '{"order":1,"Items.n":7.0}',
    );
    expect([await api.all('/v1/tables'), (await api.call('POST', `${flow.path}/reruns`)).body.code]).toEqual([
      [],
      'not_published',
    ]);

    await flow.post('{"order":3}');
    expect(await api.post(`${flow.path}/publish`)).toEqual({ version: 1, captured: 3 });
    expect(await api.post(`${flow.path}/reruns`, { status: 'captured' })).toEqual({ total: 3 });
    await flow.runs('succeeded', 'succeeded', 'succeeded');
    expect(await rowsOf(at)).toEqual([
      '{"order":1,"Items.n":7.0}',
      '{"order":1,"Items.n":8}',
      '{"order":2,"Items.n":9}',
      '{"order":3}',
    ]);
  });

  test('editing the draft touches nothing that runs, and going back leaves the draft', async () => {
    const { api } = at.tenant;
    const flow = await flowOf([compute('v', '1'), APPEND]);
    const steps = [compute('v', '2'), APPEND];
    await api.put(`${flow.path}/draft`, { steps });
    await post(flow, '{}');
    await api.post(`${flow.path}/publish`);
    await post(flow, '{}');
    await api.post(`${flow.path}/publish`, { version: 1 });
    await post(flow, '{}');
    expect((await flow.runs('succeeded', 'succeeded', 'succeeded')).map(({ version }) => version)).toEqual([
      1, 2, 1,
    ]);
    expect(await rowsOf(at)).toEqual(['{"v":1}', '{"v":2}', '{"v":1}']);
    expect(await api.get(flow.path)).toMatchObject({ url: flow.url, version: 1, steps });
    expect(await api.all(`${flow.path}/versions`)).toMatchObject([{ version: 2, steps }, { version: 1 }]);

    await api.delete(flow.path);
    expect([(await flow.post('{}')).status, (await rowsOf(at)).length]).toEqual([404, 3]);
  });

  test('a call about a draft that someone else has changed since does nothing', async () => {
    const { api } = at.tenant;
    const flow = await flowOf();
    await flow.post('{}');
    const save = (steps, draftRevision) => api.call('PUT', `${flow.path}/draft`, { steps, draftRevision });
    expect((await api.get(flow.path)).draftRevision).toBe(1);
    const rivals = await Promise.all([save([compute('v', '1')], 1), save([compute('v', '2')], 1)]);
    expect(rivals.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await save([APPEND], 2)).body.draftRevision).toBe(3);

    const stale = [
      await save([], 2),
      await api.call('POST', `${flow.path}/preview`, { draftRevision: 2 }),
      await api.call('POST', `${flow.path}/publish`, { draftRevision: 2 }),
    ];
    expect(stale.map(({ status, body }) => [status, body.code])).toEqual(
      Array(3).fill([409, 'draft_changed']),
    );
    const publish = (revision) => hookyard(['flows', 'publish', flow.id, '--draft-revision', revision]);
    expect(await publish('2')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('revision 3, not 2'),
    });
    expect(await api.get(flow.path)).toMatchObject({ version: null, steps: [APPEND], draftRevision: 3 });

    // Neither the same steps nor another setting make a new revision.
    await save([APPEND], 3);
    await api.patch(flow.path, { name: 'Renamed' });
    expect((await api.post(`${flow.path}/preview`, { draftRevision: 3 })).draftRevision).toBe(3);
    expect((await publish('3')).code).toBe(0);
    expect(await api.get(flow.path)).toMatchObject({ version: 1, draftRevision: 3 });
  });

  test.each([
    [{ type: 'join' }, '/steps/0/type'],
    [{ ...APPEND, mode: 'upsert' }, '/steps/0/key'],
    [compute('a', '1 +'), '/steps/0/expression'],
    [{ type: 'filter', where: { field: 'a' } }, '/steps/0/where/op'],
    [{ type: 'emit', mailbox: 'invoices', eventType: 'document.processed' }, '/steps/0/document'],
  ])('%j is refused on saving', async (step, pointer) => {
    expect(
      (await at.tenant.api.call('POST', '/v1/flows', { name: 'Bad', steps: [step] })).body,
    ).toMatchObject({ status: 422, errors: [{ pointer }] });
  });

  test('another account sees neither a flow nor its table', async () => {
    const flow = await flowOf([APPEND]);
    await post(flow, '{}');
    const { api } = await at.installation.tenant();
    const calls = [
      'GET ',
      'DELETE ',
      'GET /runs',
      'GET /refusals',
      'GET /versions',
      'POST /preview',
      'POST /publish',
      'POST /reruns',
      'POST /link/rotate',
    ];
    const paths = [
      ...calls.map((call) => call.replace(' ', ` ${flow.path}`)),
      ...['GET /v1/tables/t/rows', 'GET /v1/tables/t/export', 'DELETE /v1/tables/t'],
    ];
    for (const call of paths)
      expect([call, (await api.call(...call.split(' '))).status]).toEqual([call, 404]);
    expect([await api.all('/v1/flows'), await api.all('/v1/tables')]).toEqual([[], []]);
  });
});

describe('the queue', () => {
  test('a failed run names its step and cause, writes nothing, blocks no other, and can be retried', async () => {
    const { api } = at.tenant;
    const flow = await flowOf([APPEND, compute('m', 'n + 1')]);
    await post(flow, '{"n":1}', '{"n":"2"}', '{"n":3}');
    const [, failed] = await flow.runs('succeeded', 'failed', 'succeeded');
    expect([failed.error, await rowsOf(at)]).toEqual([
      { step: 1, type: 'compute', detail: expect.stringContaining('Step 2 (compute) failed. On row 1') },
      ['{"n":1}', '{"n":3}'],
    ]);
    await api.put(`${flow.path}/draft`, { steps: [APPEND] });
    await api.post(`${flow.path}/publish`);
    await api.post(`${flow.path}/runs/${failed.id}/retry`);
    expect((await flow.runs('succeeded', 'succeeded', 'succeeded'))[1]).toMatchObject({
      version: 2,
      error: null,
    });
    await api.post(`${flow.path}/reruns`);
    await flow.drained();
    expect(await rowsOf(at)).toEqual(['{"n":1}', '{"n":"2"}', '{"n":3}']);
  });

  test('a run whose write is refused fails alone, though it shared a transaction', async () => {
    const flow = await flowOf([APPEND], { paused: true });
    for (const body of [
      '{"n":1}',
      Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`c${n}`, n])),
      '{"n":3}',
    ])
      await flow.post(body);
    await flow.runs('queued', 'queued', 'queued');
    await at.tenant.api.patch(flow.path, { paused: false });
    expect((await flow.runs('succeeded', 'failed', 'succeeded'))[1].error.detail).toContain(
      'over 5000 columns',
    );
    expect(await at.tenant.api.get('/v1/tables/t')).toMatchObject({ columns: ['n'], rows: 2 });
  });

  test('past its limit a sender gets 429, and nothing that was accepted is dropped', async () => {
    const flow = await flowOf([APPEND], { queueLimit: 5, paused: true });
    const accepted = [];
    const send = async () => {
      const body = `{"n":${accepted.length}}`;
      const answer = await flow.post(body);
      if (answer.status === 202) accepted.push(body);
      return answer;
    };
    await eventually(async () => expect((await send()).headers.get('retry-after')).toBe('30'));
    expect(accepted.length).toBeGreaterThanOrEqual(5);
    expect(await at.tenant.api.all(`${flow.path}/refusals`)).toMatchObject([
      { status: 429, code: 'queue_full' },
    ]);
    await at.tenant.api.patch(flow.path, { paused: false });
    await eventually(async () => expect((await send()).status).toBe(202));
    await flow.drained();
    expect(await rowsOf(at)).toEqual(accepted);
  });

  test('a slow flow delays no other, also on its own partition', async () => {
    const slow = await flowOf([compute('x', '($f := function($n) { $f($n + 1) }; $f(0))')]);
    // So many that some share its partition, but for a chance of one in a hundred thousand.
    const others = await Promise.all(Array.from({ length: 64 }, () => flowOf([APPEND])));
    for (let n = 0; n < 3; n++) await slow.post('{}');
    await Promise.all(others.map((flow) => flow.post('{}')));
    await eventually(async () => expect(await rowsOf(at)).toHaveLength(64));
    expect((await at.tenant.api.all(`${slow.path}/runs`)).map(({ status }) => status)).toContain('running');
    await slow.runs('failed', 'failed', 'failed');
  });
});

describe('tables', () => {
  test('an upsert keeps the cells that a row lacks, and the later hook wins, also against a rerun', async () => {
    const flow = await flowOf([upsert()]);
    await post(flow, '[{"id":7,"a":1,"b":1},{"id":"7","a":1}]', '{"c":2.50,"id":7.0,"a":2}');
    const expected = ['{"id":7.0,"a":2,"b":1,"c":2.50}', '{"id":"7","a":1}'];
    expect([await rowsOf(at), (await at.tenant.api.get('/v1/tables/t')).columns]).toEqual([
      expected,
      ['id', 'a', 'b', 'c'],
    ]);
    const [first] = await flow.runs('succeeded', 'succeeded');
    await at.tenant.api.post(`${flow.path}/runs/${first.id}/retry`);
    await flow.drained();
    expect(await rowsOf(at)).toEqual(expected);
  });

  test('with newerBy the greater value wins, and an upsert finds rows that were appended', async () => {
    await post(
      await flowOf([APPEND]),
      '{"id":9007199254740995,"v":5,"s":"appended"}',
      '{"id":9007199254740996,"v":1}',
    );
    await post(
      await flowOf([upsert({ newerBy: 'v' })]),
      '{"id":9007199254740995,"v":10,"s":"new"}',
      '{"id":9007199254740995,"v":9,"s":"stale"}',
    );
    expect(await rowsOf(at)).toEqual([
      '{"id":9007199254740995,"v":10,"s":"new"}',
      '{"id":9007199254740996,"v":1}',
    ]);
  });

  test("an overwrite leaves the latest hook's rows, and a table can be emptied and deleted", async () => {
    const { api } = at.tenant;
    const flow = await flowOf([{ ...APPEND, mode: 'overwrite' }]);
    await post(flow, '[{"a":1},{"a":2}]', '[{"b":3}]');
    await api.post(`${flow.path}/runs/${(await flow.runs('succeeded', 'succeeded'))[0].id}/retry`);
    await flow.drained();
    expect([await rowsOf(at), await api.all('/v1/tables')]).toMatchObject([
      ['{"b":3}'],
      [{ id: 't', columns: ['b'] }],
    ]);
    await api.delete('/v1/tables/t/rows');
    expect(await api.get('/v1/tables/t')).toMatchObject({ columns: ['b'], rows: 0 });
    await api.delete('/v1/tables/t');
    expect(await api.all('/v1/tables')).toEqual([]);
  });

  test.each(['append', 'overwrite'])(
    'a rerun of an %s undoes nothing that later hooks wrote',
    async (mode) => {
      const flow = await flowOf([{ ...APPEND, mode }]);
      await post(flow, '[{"id":1,"a":1},{"id":2,"a":1}]');
      await post(await flowOf([upsert()]), '{"id":1,"a":2}', '{"id":3,"b":1}');
      await at.tenant.api.post(`${flow.path}/reruns`);
      await flow.drained();
      expect((await rowsOf(at)).sort()).toEqual(['{"id":1,"a":2}', '{"id":2,"a":1}', '{"id":3,"b":1}']);
      expect((await at.tenant.api.get('/v1/tables/t')).columns).toEqual(['id', 'a', 'b']);
    },
  );

  test('a hook that is turned away whole overwrites nothing, and a list with no match does', async () => {
    const flow = await flowOf([
      { type: 'expand', column: 'l' },
      { type: 'filter', where: { field: 'l.open', op: 'eq', value: true } },
      { ...APPEND, mode: 'overwrite' },
    ]);
    await post(flow, '{"l":[{"open":true}]}', '{"type":"ping"}');
    expect(await rowsOf(at)).toEqual(['{"l.open":true}']);
    await post(flow, '{"l":[{"open":false}]}');
    expect(await rowsOf(at)).toEqual([]);
  });

  test('rows page, filter and sort, exactly', async () => {
    const { api } = at.tenant;
    const flow = await flowOf([upsert()]);
    await post(
      flow,
      '[{"id":1,"v":9007199254740996},{"id":2,"v":1e1},{"id":3},{"id":4,"v":9007199254740995},{"id":5,"v":10}]',
    );
    const ids = async (query) => (await api.all(`/v1/tables/t/rows?${query}`, 2)).map(({ id }) => id);
    expect([await ids(''), await ids('direction=desc')]).toEqual([
      [1, 2, 3, 4, 5],
      [5, 4, 3, 2, 1],
    ]);
    expect([await ids('sort=v'), await ids('sort=v&direction=desc')]).toEqual([
      [2, 5, 4, 1, 3],
      [1, 4, 2, 5, 3],
    ]);
    expect(
      await ids(`where=${encodeURIComponent('{"field":"v","op":"lte","value":9007199254740995}')}`),
    ).toEqual([2, 4, 5]);
    expect((await api.call('GET', '/v1/tables/t/rows?limit=1')).text).toContain(
      '"items":[{"id":1,"v":9007199254740996}]',
    );
    expect((await api.call('GET', '/v1/tables/t/rows?where={')).body).toMatchObject({
      status: 422,
      errors: [{ pointer: '/where' }],
    });
    const since = new Date().toISOString();
    await post(flow, '{"id":3,"v":0}');
    expect([await ids(`from=${since}`), await ids(`to=${since}`)]).toEqual([[3], [1, 2, 4, 5]]);
  });

  test('rows sort by the whole of a long text, from page to page', async () => {
    const { api } = at.tenant;
    const row = (id, end) => ({ id, url: `${'x'.repeat(300)}${end}` });
    const flow = await flowOf([upsert()]);
    await post(flow, [row(1, 'c'), row(2, 'a'), row(3, 'b')]);
    const ids = async (query) => (await api.all(`/v1/tables/t/rows?sort=url${query}`, 1)).map(({ id }) => id);
    expect([await ids(''), await ids('&direction=desc')]).toEqual([
      [2, 3, 1],
      [1, 3, 2],
    ]);
    const { next } = await api.get('/v1/tables/t/rows?sort=url&limit=1');
    await post(flow, row(2, 'z'));
    expect((await api.call('GET', `/v1/tables/t/rows?sort=url&cursor=${next}`)).body).toMatchObject({
      status: 422,
      errors: [{ pointer: '/cursor' }],
    });
  });

  test('a CSV keeps digits, and text stays text', async () => {
    const cells = ['=1+1', '+49 30 1234', '-x', '@sum', ' =1', '-5', 'Zoë, "Z"\nnext'];
    await post(
      await flowOf([APPEND]),
      cells.map((text) => ({ text })),
      '{"=id":9007199254740995,"n":-7.00,"l":[1, "a"],"text":null}',
    );
    const csv = await exportOf(at, 'format=csv');
    expect(csv).toMatch(/^\ufefftext,'=id,n,l\r\n/);
    expect(parse(csv, { bom: true }).slice(1)).toEqual([
      ...["'=1+1", "'+49 30 1234", "'-x", "'@sum", "' =1", '-5', 'Zoë, "Z"\nnext'].map((text) => [
        text,
        '',
        '',
        '',
      ]),
      ['', '9007199254740995', '-7.00', '[1, "a"]'],
    ]);
  });
});

describe('webhooks and flows', () => {
  test("a task goes out in ScrapeStorm's format, and comes back in as a table", async () => {
    const { tenant } = at;
    const steps = [
      { type: 'filter', where: { field: 'type', op: 'eq', value: 'data' } },
      { type: 'expand', column: 'data_list' },
      {
        type: 'columns',
        keep: ['data_list._id', 'data_list.data'],
        rename: { 'data_list._id': 'id', 'data_list.data': 'book' },
      },
      upsert(),
    ];
    const flow = await flowOf(steps, { verify: { scheme: 'scrapestorm', secret: 'token' } });
    const webhook = await tenant.webhook(flow.url, { trigger: 'task', token: 'token' });
    const task = { id: 1, name: 'Books', urls: [] };
    await tenant.send(undefined, '[{"price":7.00},{"price":9007199254740995}]', { type: 'task.data', task });
    await tenant.send(undefined, 'null', { type: 'task.finished', task });
    await tenant.deliveries('succeeded', 2);
    await tenant.api.post('/v1/replays', { webhook: webhook.id, which: 'all', from: '2026-01-01' });
    await flow.runs(...Array(4).fill('succeeded'));
    expect(await rowsOf(at)).toEqual([
      '{"id":"0000000000001","book.price":7.00}',
      '{"id":"0000000000002","book.price":9007199254740995}',
    ]);
  });

  test('table.processed comes back in as a table, under its signature', async () => {
    const flow = await flowOf([upsert({ key: ['number', 'sku'] })]);
    const { secret } = await at.tenant.webhook(`${flow.url.replace('127.0.0.1', 'localhost')}?n={number}`, {
      trigger: 'table.processed',
    });
    await at.tenant.api.patch(flow.path, { verify: { scheme: 'standard-webhooks', secret } });
    await at.tenant.send('doc', INVOICE);
    await flow.runs('succeeded');
    expect(await rowsOf(at)).toEqual([
      '{"number":"1001","total":19.50,"sku":"A","Items.total":7.00}',
      '{"number":"1001","total":19.50,"sku":"B","Items.total":12.50}',
    ]);
  });

  test("a flow's link opens nothing else on its host", async () => {
    const { tenant } = at;
    const [flow, receiver] = [await flowOf(), await Receiver.start()];
    const strangers = await TestFlow.create((await at.installation.tenant()).api);
    const { origin, pathname } = new URL(flow.url);
    for (const url of [
      strangers.url,
      `${origin}/v1/accounts`,
      `${flow.url}/../../v1/accounts`,
      `${flow.url}{x}`,
      `${origin}/hooks/{x}`,
      receiver.url + pathname,
    ]) {
      expect([
        url,
        (await tenant.api.call('POST', '/v1/webhooks', { mailbox: 'invoices', url })).body.code,
      ]).toEqual([url, 'target_blocked']);
    }
    const webhook = await tenant.webhook(flow.url);
    await tenant.api.delete(flow.path);
    await tenant.send('doc');
    expect((await tenant.delivery(webhook, 'failed')).error).toBe('target_blocked');
  });

  test('emit hands rows to a mailbox, and a loop through two flows ends the first time round', async () => {
    const { tenant } = at;
    const first = await flowOf([
      { type: 'expand', column: 'l' },
      { type: 'emit', mailbox: 'invoices', eventType: 'document.processed', document: 'l.id' },
    ]);
    const second = await flowOf([APPEND, { type: 'emit', mailbox: 'invoices', eventType: 'row.seen' }]);
    await tenant.webhook(second.url, { ordered: true });
    await tenant.webhook(first.url, { trigger: 'event' });
    await first.post('{"l":[{"id":9007199254740995,"t":7.00},{"id":"b"}]}');
    const [, looped] = await first.runs('succeeded', 'failed', 'failed');
    expect(looped.error.detail).toContain(`would loop: ${first.id} > ${second.id} > ${first.id}.`);
    expect(await rowsOf(at)).toEqual(['{"l.id":9007199254740995,"l.t":7.00}', '{"l.id":"b"}']);
    expect((await tenant.document('9007199254740995')).sent).toBe(1);
    await second.runs('succeeded', 'succeeded');

    const lost = await flowOf([APPEND, { type: 'emit', mailbox: 'nope', eventType: 'row.seen' }]);
    await lost.post('{}');
    expect((await lost.runs('failed'))[0].error.detail).toBe(
      'Step 2 (emit) failed. The account has no mailbox "nope".',
    );
  });
});
