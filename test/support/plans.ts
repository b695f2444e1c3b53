// Postgres plans a statement by what a table held when it was last analysed. A queue is nearly always empty then, and an
// outage fills it within seconds. These helpers make that situation, and measure what a function of the product costs in it.
import { SETUP_MS } from './installation.js';

/** Enough rows to take up several pages of any table. */
const SOME = 300;

/** What can have happened to the tables before they fill up. `fill(count)` adds that many rows to each. */
const HISTORIES = {
  'never analysed': async () => {},
  'analysed empty': ({ run, names }) => run(`vacuum analyze ${names}`),
  // Postgres now believes in no rows a page, so it expects one row however many pages the table grows to.
  'analysed empty, with dead pages left': async ({ run, names, tables, fill }) => {
    await fill(SOME);
    for (const table of tables) await run(`delete from ${table}`);
    await run(`vacuum (analyze, truncate false) ${names}`);
  },
  // Every column now seems to have a single value.
  'analysed with two rows, and dead pages': async ({ run, names, tables, fill }) => {
    await fill(SOME);
    for (const table of tables)
      await run(`delete from ${table} where ctid <> all (array(select ctid from ${table} limit 2))`);
    await run(`vacuum (analyze, truncate false) ${names}`);
    for (const table of tables) await run(`delete from ${table}`);
  },
  'analysed full': async () => {},
};

/** The cases for `describe.each`. */
export const STATISTICS = Object.keys(HISTORIES);

/**
 * Empties the tables, gives them one of the `STATISTICS`, and then calls `fill(rows)`. `whileEmpty` is called before
 * that, so that Postgres plans the prepared statements that it runs for empty tables.
 */
export async function fillWithStatistics(
  database,
  statistics,
  { tables, rows, fill, whileEmpty = () => {} },
) {
  const run = (text) => database.query(text);
  const names = tables.join(', ');
  for (const table of tables) await run(`alter table ${table} set (autovacuum_enabled = false)`);
  await run(`truncate ${names} restart identity`);
  // Truncating a table keeps the statistics of its columns.
  await database.query('delete from pg_statistic where starelid = any ($1::regclass[])', [tables]);
  await HISTORIES[statistics]({ run, names, tables, fill });
  await whileEmpty();
  for (const table of tables) await run(`delete from ${table}`);
  await fill(rows);
  if (statistics === 'analysed full') await run(`analyze ${names}`);
}

const REPORT_PLANS = `
  load 'auto_explain'; set auto_explain.log_min_duration = 0; set auto_explain.log_level = notice;
  set auto_explain.log_analyze = on; set auto_explain.log_buffers = on; set auto_explain.log_timing = off;
  set auto_explain.log_format = json; set auto_explain.log_nested_statements = on`;
const ROW_COUNTS = [
  'Actual Rows',
  'Rows Removed by Filter',
  'Rows Removed by Join Filter',
  'Rows Removed by Index Recheck',
];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const ownRows = (node) => Math.max(1, sum(ROW_COUNTS.map((name) => node[name] ?? 0))) * node['Actual Loops'];
const rowsOf = (node) => ownRows(node) + sum((node.Plans ?? []).map(rowsOf));
const ownPages = (node) => node['Shared Hit Blocks'] + node['Shared Read Blocks'];
const readsTable = (node) => 'Relation Name' in node && node['Node Type'] !== 'ModifyTable';
/** A node's count includes its children's. */
const pagesOf = (node) => (readsTable(node) ? ownPages(node) : sum((node.Plans ?? []).map(pagesOf)));

function outline(node, indent = '') {
  const subject = node['Index Name'] ?? node['Relation Name'] ?? node['CTE Name'] ?? '';
  const line = `${indent}${node['Node Type']} ${subject}: ${ownRows(node)} rows, ${ownPages(node)} pages`;
  return [line, ...(node.Plans ?? []).map((child) => outline(child, `${indent}  `))].join('\n');
}

/**
 * Runs `action`, and adds up the work of every statement that it sends through `database`, from the plans that really
 * ran. `rows` counts each row at each step of a plan that handled it, and `pages` each page that a scan of a table or
 * an index read.
 */
export async function workOf(database, action) {
  const executed = [];
  const onNotice = ({ message }) => {
    if (message.startsWith('duration:')) executed.push(JSON.parse(message.slice(message.indexOf('{'))));
  };
  const clients = new Set();
  const { driver } = database.source;
  const { obtainMasterConnection } = driver;
  driver.obtainMasterConnection = async () => {
    const [client, release] = await obtainMasterConnection.call(driver);
    if (!clients.has(client)) await client.on('notice', onNotice).query(REPORT_PLANS);
    clients.add(client);
    return [client, release];
  };
  try {
    const result = await action();
    return {
      result,
      rows: sum(executed.map(({ Plan }) => rowsOf(Plan))),
      pages: sum(executed.map(({ Plan }) => pagesOf(Plan))),
      plans: executed.map((statement) => `${statement['Query Text'].trim()}\n${outline(statement.Plan)}`),
    };
  } finally {
    driver.obtainMasterConnection = obtainMasterConnection;
    for (const client of clients) client.off('notice', onNotice);
  }
}

/** Returns what `action` returns. It fails, and shows the plans, if the statements did more work than `most` allows. */
export async function withinWork(database, most, action) {
  const { result, rows, pages, plans } = await workOf(database, action);
  if (plans.length === 0) throw new Error('No statement ran.');
  if (rows > most.rows || pages > most.pages) {
    const excess = `${rows} rows and ${pages} pages, where ${most.rows} and ${most.pages} are allowed`;
    throw new Error(`The statements touched ${excess}.\n\n${plans.join('\n\n')}`);
  }
  return result;
}

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/**
 * Tests that each of the `actions` stays within `most`, or its own entry in `mostFor`, under each of the `STATISTICS`. They run in order: on the empty
 * tables, then on the full ones with the plans that were made for the empty ones, and then with new plans.
 */
export function describePlans(at, { actions, most, mostFor = {}, ...filling }) {
  describe.each(STATISTICS)('with tables that were %s', (statistics) => {
    const whileEmpty = async () => {
      for (const action of Object.values(actions)) await action(at.database);
    };
    // Any change to a table makes every connection plan its statements again.
    const dropPlans = async () => {
      for (const table of filling.tables) await at.database.query(`alter table ${table} reset (fillfactor)`);
    };
    describe.each([
      ['empty', () => fillWithStatistics(at.database, statistics, { ...filling, whileEmpty })],
      ['full', dropPlans],
    ])('and plans made when they were %s', (_, prepare) => {
      beforeAll(prepare, SETUP_MS);
      test.each(Object.keys(actions))('%s reads no more than it needs', (name) =>
        withinWork(at.database, mostFor[name] ?? most, () => actions[name](at.database)),
      );
    });
  });
}
