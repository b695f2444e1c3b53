import { deepStrictEqual } from 'node:assert';
import { TestFlow } from '@hookyard/testing';
import { now } from '../load/clock.js';
import { medianMs } from '../load/median-ms.js';

const CALLS = 15;
/** A prime, so that multiplying by it shuffles the numbers below a table's size. */
const SHUFFLE = 7919;

async function measureTable(rig, hookyard, rows) {
  const { api, id } = await hookyard.tenant();
  const flow = await TestFlow.create(api, [{ type: 'table', table: 't', mode: 'append' }]);
  await flow.post({ n: 0, status: 'new' });
  await flow.runs('succeeded');
  await hookyard.servers.query(
    `insert into flows.rows (owner, added_by, hook, cells)
     select seq, 0, 0, format('{"n":%s,"status":"paid","note":"%s"}', n * ${SHUFFLE} % $2, md5(n::text))
     from flows.tables, generate_series(1, $2::bigint - 1) as n where account = $1 order by n`,
    [id, rows],
  );
  await rig.quiet();
  const read = (query) => api.get(`/v1/tables/t/rows?${query}`);
  const start = now();
  const { next } = await read('sort=n');
  const firstMs = now() - start;
  await rig.quiet();
  const timed = (query, first) =>
    medianMs(
      CALLS,
      () => read(query),
      ({ items }) => deepStrictEqual(items[0].n, first),
    );
  const where = encodeURIComponent(JSON.stringify({ field: 'n', op: 'eq', value: rows - 1 }));
  return {
    rows,
    firstMs,
    secondMs: await timed(`sort=n&cursor=${next}`, 50),
    descendingMs: await timed('sort=n&direction=desc', rows - 1),
    filteredMs: await timed(`where=${where}`, rows - 1),
  };
}

/** Sorted and filtered pages of a table of 100,000 rows, and of one of a million. */
export async function measureTablePages(rig, hookyard) {
  const small = await measureTable(rig, hookyard, rig.scaled(100_000));
  return { small, large: await measureTable(rig, hookyard, rig.scaled(1_000_000)) };
}
