// Pages that come through a column's index must be those that sorting and filtering every row in Node would give.
import { filterOf } from '@hookyard/contracts';
import { atOnce } from '@hookyard/turns';
import fc from 'fast-check';
import { entities } from '../../apps/flows/src/entities.js';
import { IndexBuilder } from '../../apps/flows/src/indexes/index-builder.js';
import { migrations } from '../../apps/flows/src/migrations.js';
import { rowPasses } from '../../apps/flows/src/rows/cell-at.js';
import { rowOf } from '../../apps/flows/src/rows/row.js';
import { pageOfRows } from '../../apps/flows/src/tables/page-of-rows.js';
import { TableReader } from '../../apps/flows/src/tables/table-reader.js';
import { writeTables } from '../../apps/flows/src/tables/write-tables.js';
import { useDatabase } from '../support/database.js';
import { times, withinWork } from '../support/plans.js';

const at = useDatabase('flows', migrations, entities);
const NEVER = new AbortController().signal;
const LONG = 'x'.repeat(200);

/** In ascending order. The values of one list are equal in order, though a filter may tell them apart. */
const ASCENDING = [
  ['[1,"a"]'],
  ['[2]'],
  ['false'],
  ['true'],
  ['-1e400'],
  ['-9007199254740995'],
  ['-9007199254740994'],
  ['-1.25'],
  ['-1.2'],
  ['-0.001'],
  ['0', '-0', '0.0e5'],
  ['1e-400'],
  ['0.5'],
  ['2'],
  ['7', '7.0', '0.7e1'],
  ['10'],
  ['9007199254740995'],
  [`1${'0'.repeat(300)}1`],
  [`1${'0'.repeat(300)}2`],
  ['{}'],
  ['""'],
  ['"\\u0000"'],
  ['"2026-11-01"'],
  ['"2026-11-01T01:50:00-04:00"'],
  ['"2026-11-01T01:10:00-05:00"', '"Sun, 01 Nov 2026 06:10:00 GMT"'],
  ['"7"'],
  ['"a"', '"\\u0061"'],
  ['"ab"'],
  [`"${LONG}a"`],
  [`"${LONG}b"`],
  ['"\\u6100\\u6200"'],
  ['"\\ud800"'],
  ['"😀"'],
  ['"\\uffff"'],
];
const VALUES = [...ASCENDING.flat(), 'null'];
const rankOf = (value) => ASCENDING.findIndex((equal) => equal.includes(value));

let [tables, hooks] = [0, 0];

async function write(id, texts, fields = { mode: 'append' }, hook = ++hooks) {
  await at.database.transaction((sql) =>
    writeTables(sql, { id: 'flow', account: 'acme' }, [
      { table: id, hook, rows: texts.map(rowOf), ...fields },
    ]),
  );
  return (await at.database.query('select * from flows.tables where id = $1', [id]))[0];
}

async function index(table, columns) {
  const builder = new IndexBuilder(at.database, table);
  for (const each of await builder.add(columns, 'filter')) while (!each.isComplete) await builder.step(each);
}

async function readAll(table, query) {
  const rows = [];
  for (let cursor; cursor !== null;) {
    const page = await pageOfRows(
      at.database,
      table,
      { direction: 'asc', limit: 7, ...query, cursor },
      NEVER,
    );
    rows.push(...page.items.map(({ text }) => text));
    cursor = page.next;
  }
  return rows;
}

describe('a table with every kind of value', () => {
  const cells = [...VALUES, undefined];
  // Each value comes three times, in a shuffled order and beside different others.
  const rows = times(cells.length * 3, (n) => ({
    a: cells[(n * 11) % cells.length],
    b: cells[(n * 5 + (n >> 4)) % cells.length],
    n,
  }));
  const textOf = (row) =>
    `{${Object.entries(row)
      .flatMap(([name, value]) => (value === undefined ? [] : `"${name}":${value}`))
      .join()}}`;
  const sortedBy = (direction) => {
    const place = ({ a }) => (rankOf(a) < 0 ? 1000 : rankOf(a) * (direction === 'asc' ? 1 : -1));
    return rows.toSorted((one, other) => place(one) - place(other)).map(textOf);
  };
  let table;
  beforeAll(async () => {
    table = await write('kinds', rows.map(textOf));
    await index(table, ['a', 'b']);
  });

  test.each(['asc', 'desc'])('sorts %s, with blanks last and equal cells oldest first', async (direction) => {
    for (const limit of [1, 4, 1000])
      expect(await readAll(table, { sort: 'a', direction, limit })).toEqual(sortedBy(direction));
  });

  test('gives the rows that pass any condition, sorted or not', async () => {
    const value = fc.constantFrom(...VALUES);
    const ordered = value.filter((text) => /^["\d-]/.test(text));
    const operand = fc.oneof(
      fc.tuple(fc.constantFrom('eq', 'ne', 'contains'), value),
      fc.tuple(fc.constantFrom('gt', 'gte', 'lt', 'lte'), ordered),
      fc.tuple(
        fc.constantFrom('startsWith', 'contains'),
        fc.constantFrom('"a"', '"2026"', '"Sun"', '""', '"b"', `"${LONG}"`),
      ),
      fc.tuple(
        fc.constant('in'),
        fc.array(value, { maxLength: 5 }).map((values) => `[${values}]`),
      ),
      fc.tuple(fc.constant('exists'), fc.constantFrom('true', 'false')),
    );
    const { condition } = fc.letrec((tie) => ({
      leaf: fc
        .tuple(fc.constantFrom('a', 'a', 'b', 'b', 'n'), operand)
        .map(([field, [op, given]]) => `{"field":"${field}","op":"${op}","value":${given}}`),
      condition: fc.oneof(
        { maxDepth: 3 },
        tie('leaf'),
        tie('condition').map((part) => `{"not":${part}}`),
        fc
          .tuple(fc.constantFrom('all', 'any'), tie('condition'), tie('condition'))
          .map(([kind, ...parts]) => `{"${kind}":[${parts}]}`),
      ),
    }));
    const order = fc.record({
      sort: fc.constantFrom('a', undefined),
      direction: fc.constantFrom('asc', 'desc'),
    });
    await fc.assert(
      fc.asyncProperty(condition, order, async (where, { sort, direction }) => {
        const all = sort ? sortedBy(direction) : (direction === 'asc' ? rows : rows.toReversed()).map(textOf);
        const passing = all.filter((text) => atOnce(rowPasses(rowOf(text), filterOf(where))));
        expect(await readAll(table, { where, sort, direction, limit: 40 })).toEqual(passing);
      }),
      { seed: 1, numRuns: 250 },
    );
  });
});

test('an index follows appends, upserts, reruns and overwrites, and keeps no key of a row that is gone', async () => {
  const id = `t${++tables}`;
  const table = await write(id, ['{"id":1,"v":3}', '{"id":2,"v":1}']);
  const ids = async () => {
    const rows = await readAll(table, { sort: 'v' });
    const keys = 'select from flows.keys where index in (select id from flows.indexes where owner = $1)';
    expect(await at.database.query(keys, [table.seq])).toHaveLength(rows.length);
    return rows.map((text) => JSON.parse(text).id);
  };
  expect(await ids()).toEqual([2, 1]);
  await write(id, ['{"id":3,"v":2}']);
  const appended = hooks;
  expect(await ids()).toEqual([2, 3, 1]);
  await write(id, ['{"id":1,"v":0}', '{"id":4}'], { mode: 'upsert', key: ['id'] });
  expect(await ids()).toEqual([1, 2, 3, 4]);
  await write(id, ['{"id":5,"v":9}'], { mode: 'append', isRerun: true }, appended);
  expect(await ids()).toEqual([1, 2, 5, 4]);
  await write(id, ['{"id":6,"v":2}', '{"id":7,"v":1}'], { mode: 'overwrite' });
  expect(await ids()).toEqual([7, 6]);
});

test('a table keeps the indexes of the 16 columns that were sorted by last', async () => {
  const table = await write(`t${++tables}`, ['{"c0":2}', '{"c0":1}']);
  for (let n = 0; n < 20; n++) await readAll(table, { sort: `c${n}` });
  expect(await readAll(table, { sort: 'c0' })).toEqual(['{"c0":1}', '{"c0":2}']);
  expect(
    await at.database.query('select from flows.indexes where owner = $1 and dropped_at is null', [table.seq]),
  ).toHaveLength(16);
});

test.each(['asc', 'desc'])(
  'arrays that were written with line breaks sort %s as stored',
  async (direction) => {
    const id = `t${++tables}`;
    await readAll(await write(id, ['{"tags":["b"]}']), { sort: 'tags' });
    const table = await write(id, ['{"tags":[\n "c"\n]}', '{"tags":[\r\n\t"a"\r\n]}']);
    const rows = await readAll(table, { sort: 'tags', direction, limit: 1 });
    expect(rows.map((text) => JSON.parse(text).tags).join('')).toBe(direction === 'asc' ? 'abc' : 'cba');
  },
);

test('a sorted read gives no row twice and misses none that is added, though its index is dropped meanwhile', async () => {
  const [id, upsert] = [`t${++tables}`, { mode: 'upsert', key: ['id'] }];
  const table = await write(id, ['{"id":1,"v":1}', '{"id":2,"v":2}'], upsert);
  const ids = [];
  for await (const page of new TableReader(at.database, table, {}, NEVER).sorted('v', undefined, 1)) {
    ids.push(...page.map(({ cells }) => JSON.parse(cells).id));
    if (ids.length > 1) continue;
    await at.database.query('update flows.indexes set dropped_at = now() where owner = $1', [table.seq]);
    await write(id, ['{"id":1,"v":9}', '{"id":3,"v":3}'], upsert);
  }
  expect(ids).toEqual([1, 2, 3]);
});

test('more sorts at once than a table has indexes all get their pages', async () => {
  const rows = [2, 1].map((value) => `{${times(24, (n) => `"c${n}":${value}`)}}`);
  const table = await write(`t${++tables}`, rows);
  const pages = await Promise.all(times(24, (n) => readAll(table, { sort: `c${n}` })));
  expect(pages).toEqual(times(24, () => rows.toReversed()));
});

test('upserts of large rows are loaded a few at a time, and each still finds its row', async () => {
  const [id, text] = [`t${++tables}`, 'x'.repeat(400_000)];
  const upsert = { mode: 'upsert', key: ['id'] };
  await write(
    id,
    times(9, (n) => `{"id":${n},"text":"${text}"}`),
    upsert,
  );
  const table = await write(
    id,
    times(20, (n) => `{"id":${n % 10},"v":${n}}`),
    upsert,
  );
  const rows = (await readAll(table, {})).map((row) => JSON.parse(row));
  expect(rows.map((row) => [row.id, row.v, row.text === text])).toEqual(times(10, (n) => [n, n + 10, n < 9]));
});

describe('in a large table that Postgres has no statistics of', () => {
  let table;
  const first = (query) => pageOfRows(at.database, table, { direction: 'asc', limit: 20, ...query }, NEVER);
  const rare = '{"field":"n","op":"eq","value":19999}';
  beforeAll(async () => {
    await at.database.query('alter table flows.keys set (autovacuum_enabled = false)');
    table = await write(
      'large',
      times(20_000, (n) => `{"n":${n},"status":"${n % 2 ? 'paid' : 'open'}"}`),
    );
    await first({ sort: 'status' });
    // A filter that has to read far builds its column's index on the way.
    expect((await first({ where: rare })).items).toHaveLength(1);
  });

  test.each([
    ['by a column with two values', { sort: 'status' }],
    ['by that column, descending', { sort: 'status', direction: 'desc' }],
    ['by a number, from the middle', { sort: 'n', where: '{"field":"n","op":"gt","value":10000}' }],
    [
      'by one column, filtered by another',
      { sort: 'n', direction: 'desc', where: '{"field":"status","op":"eq","value":"open"}' },
    ],
    ['of one row, by its value', { where: rare }],
    [
      'of a common value, newest first',
      {
        where: '{"field":"status","op":"eq","value":"open"}',
        direction: 'desc',
        from: '2020-01-01T00:00:00Z',
      },
    ],
  ])('a page %s reads no more than it needs, and so does the next', (_, query) =>
    withinWork(at.database, { rows: 2500, pages: 2500 }, async () =>
      first({ ...query, cursor: (await first(query)).next ?? undefined }),
    ),
  );
});
