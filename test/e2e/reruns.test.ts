import { eventually, TestFlow } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';
import { startHookyard } from '../support/processes.js';
import { APPEND, fillTable, rowsOf } from '../support/tables.js';

const at = useInstallation();
const upsert = (key = 'id', fields = {}) => ({ ...APPEND, mode: 'upsert', key, ...fields });
const columnsOf = async (table = 't') => (await at.tenant.api.get(`/v1/tables/${table}`)).columns;

/** A published flow that has run these hooks. */
async function flowAfter(steps, ...hooks) {
  const flow = await TestFlow.create(at.tenant.api, steps);
  for (const hook of hooks) await flow.post(hook);
  await flow.drained();
  return flow;
}

async function publish(flow, steps) {
  await at.tenant.api.put(`${flow.path}/draft`, { steps });
  await at.tenant.api.post(`${flow.path}/publish`);
}

async function rerun(flow, body = {}) {
  const { total } = await at.tenant.api.post(`${flow.path}/reruns`, body);
  await flow.drained();
  return total;
}

describe('a step that changes from append to upsert', () => {
  const hooks = ['{"id":1,"a":1,"x":1}', '{"id":2,"a":1}', '{"id":1,"a":2}'];

  test.each([
    ['rows that record how they were added', 'appended'],
    ['rows that do not', 'null'],
  ])('leaves each key once after a rerun, with %s', async (_, appended) => {
    const flow = await flowAfter([APPEND], ...hooks);
    await query(at.installation, `update flows.rows set appended = ${appended}`);
    await publish(flow, [upsert()]);
    await rerun(flow);
    expect(await rowsOf(at)).toEqual(['{"id":1,"a":2,"x":1}', '{"id":2,"a":1}']);
  });

  test("loses nothing when its hooks run one at a time, and the last one's row is now filtered out", async () => {
    const flow = await flowAfter([APPEND], ...hooks);
    await publish(flow, [{ type: 'filter', where: { field: 'a', op: 'eq', value: 1 } }, upsert()]);
    for (const { id } of await flow.runs('succeeded', 'succeeded', 'succeeded')) {
      await at.tenant.api.post(`${flow.path}/runs/${id}/retry`);
      await flow.drained();
    }
    expect((await rowsOf(at)).sort()).toEqual(['{"id":1,"a":1,"x":1}', '{"id":2,"a":1}']);
  });
});

test("a rerun of an append keeps the cells that another flow's older values added", async () => {
  const flow = await flowAfter([APPEND], '{"id":1,"v":5,"s":"new"}');
  await flowAfter([upsert('id', { newerBy: 'v' })], '{"id":1,"v":4,"s":"old","x":1}');
  await rerun(flow);
  expect(await rowsOf(at)).toEqual(['{"id":1,"v":5,"s":"new","x":1}']);
});

test('an export breaks off if a rerun removes rows while it is under way', async () => {
  const { api } = at.tenant;
  // The table is larger than the connection's buffers, so the export cannot end before its reader starts to read.
  await fillTable(at, 300, 100_000);
  const [{ id }] = await api.all('/v1/flows');
  const response = await fetch(`${at.installation.urlOf('flows')}/v1/tables/t/export?format=ndjson`, {
    headers: { authorization: `Bearer ${api.key}` },
  });
  await api.post(`/v1/flows/${id}/reruns`);
  await eventually(async () =>
    expect(await api.all(`/v1/flows/${id}/runs`)).toMatchObject([{ status: 'succeeded' }]),
  );
  await expect(response.arrayBuffer().then(() => 'whole')).rejects.toThrow('terminated');
});

describe('a fresh rerun', () => {
  test("undoes a wrong key, and gives another flow's rows their values back", async () => {
    await flowAfter([upsert()], '{"id":1,"shop":"a","status":"paid"}', '{"id":9,"shop":"z"}');
    const flow = await flowAfter(
      [{ type: 'compute', column: 'wrong', expression: 'true' }, upsert('shop')],
      '{"id":2,"shop":"a","status":"open","note":"n"}',
      '{"id":3,"shop":"b","gift":true}',
      '{"id":4,"shop":"b"}',
    );
    await publish(flow, [upsert()]);
    const env = { HOOKYARD_URL: at.installation.urlOf('all'), HOOKYARD_KEY: at.tenant.api.key };
    expect((await startHookyard(['flows', 'rerun', flow.id, '--fresh'], { env }).ended).stdout).toBe(
      'Queued 3 hooks.\n',
    );
    await flow.drained();
    expect(await rowsOf(at)).toEqual([
      '{"id":1,"shop":"a","status":"paid"}',
      '{"id":9,"shop":"z"}',
      '{"id":2,"shop":"a","status":"open","note":"n"}',
      '{"id":3,"shop":"b","gift":true}',
      '{"id":4,"shop":"b"}',
    ]);
    expect(await columnsOf()).toEqual(['id', 'shop', 'status', 'note', 'gift']);
  });

  test('also clears a table that only an earlier version wrote, and covers hooks that are queued already', async () => {
    const flow = await flowAfter([APPEND], '{"n":1}', '{"n":2}');
    await at.tenant.api.patch(flow.path, { paused: true });
    await publish(flow, [{ ...APPEND, table: 'u' }]);
    await at.tenant.api.post(`${flow.path}/reruns`);
    expect(await at.tenant.api.post(`${flow.path}/reruns`, { fresh: true })).toEqual({ total: 2 });
    expect([await rowsOf(at), await columnsOf()]).toEqual([[], []]);
    await at.tenant.api.patch(flow.path, { paused: false });
    await flow.drained();
    expect(await rowsOf(at, 'u')).toEqual(['{"n":1}', '{"n":2}']);
  });

  test('leaves the rows of hooks that it does not run, such as those that have expired', async () => {
    const flow = await flowAfter([upsert()], '{"id":1,"a":1}', '{"id":2,"a":2}');
    const [first] = await flow.runs('succeeded', 'succeeded');
    await publish(flow, [{ type: 'columns', drop: 'a' }, upsert()]);
    expect(await rerun(flow, { fresh: true, status: 'failed' })).toBe(0);
    await query(at.installation, 'delete from flows.runs where id = $1', [first.id]);
    expect(await rerun(flow, { fresh: true })).toBe(1);
    expect(await rowsOf(at)).toEqual(['{"id":1,"a":1}', '{"id":2}']);
  });

  test('lets an earlier hook overwrite, when the latest one is now turned away', async () => {
    const overwrite = { ...APPEND, mode: 'overwrite' };
    const flow = await flowAfter([overwrite], '{"n":1}', '{"type":"ping"}');
    await publish(flow, [{ type: 'filter', where: { field: 'n', op: 'exists' } }, overwrite]);
    await rerun(flow, { fresh: true });
    expect([await rowsOf(at), await columnsOf()]).toEqual([['{"n":1}'], ['n']]);
  });
});
