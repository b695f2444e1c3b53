import { Outage, SqlMistake } from '@hookyard/contracts';
import { Database, defineEntity, Rowset } from '@hookyard/store';
import { Relay } from '@hookyard/testing';
import { Mistakes } from '../../libs/store/src/mistakes.js';
import { shareServers } from '../support/servers/share.js';

const notes = defineEntity('notes', { id: { type: 'int', primary: true }, body: 'text' });
const migration = {
  name: 'Notes1700000000000',
  sql: 'create table plain.notes (id int primary key, body text)',
};
let servers, relay, url, database;

beforeAll(async () => {
  servers = await shareServers();
  url = new URL(servers.env.DATABASE_URL);
  relay = await Relay.start(Number(url.port));
  url.port = relay.port;
});
beforeEach(() => (database = new Database(url.href, 'plain', [migration], [notes])).open());
afterEach(() => database.close());
afterAll(() => servers.release());

const errorOf = (call) =>
  call.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  );

test.each(
  [
    ['a misspelt column', SqlMistake, 'select bdy from plain.notes where body = $1', ['private']],
    ['a missing table', SqlMistake, 'select from plain.nothing'],
    ['bad syntax', SqlMistake, 'selct 1'],
    ['a parameter too many', SqlMistake, 'select $1::text', ['private', 2]],
    ['a missing privilege', SqlMistake, 'set local role pg_monitor; select from plain.notes'],
    ['a required column left out', SqlMistake, 'insert into plain.notes (body) values ($1)', ['private']],
    ['a null in a required column', Error, 'insert into plain.notes (id) values ($1)', [null]],
    ['a number out of range', Error, 'select $1::int', [2 ** 40]],
    [
      'a short binary value',
      Error,
      'select $1::uuid[]',
      new Rowset({ id: 'uuid' }).parameters([{ id: 'ab' }]),
    ],
    ['a statement timeout', Outage, 'set local statement_timeout = 1; select pg_sleep(30)'],
    ['a read-only server', Outage, 'set transaction read only; delete from plain.notes'],
    ['an ended connection', Outage, 'select pg_terminate_backend(pg_backend_pid())'],
  ].map(([name, type, text, parameters = []]) => ({ name, type, text, parameters })),
)('$name is classified, and only a mistake fails the check', async ({ type, text, parameters }) => {
  const error = await errorOf(database.transaction((sql) => sql.query(text, parameters)));
  expect(error.constructor).toBe(type);
  expect(`${error.stack} ${JSON.stringify(error)}`).not.toContain('private');
  expect(await database.check().catch((found) => found)).toBe(type === SqlMistake ? error : undefined);
});

test("a misspelt field of an entity is a mistake, and the caller's own error passes unchanged", async () => {
  await expect(database.withRepository(notes, (rows) => rows.findBy({ bdy: 'a' }))).rejects.toThrow(
    SqlMistake,
  );
  const own = new Error('own');
  await expect(database.withRepository(notes, () => Promise.reject(own))).rejects.toBe(own);
});

describe('a mistake that nothing repeats', () => {
  let now, mistakes;
  async function make(text, parameters = []) {
    now = 0;
    mistakes = new Mistakes(database, () => now);
    const mistake = await errorOf(database.query(text, parameters));
    mistakes.add(mistake);
    return mistake;
  }

  test('lasts as long as its cause, and checking it writes nothing', async () => {
    const mistake = await make('insert into plain.notes (id, title) values (1, $1)', ['a']);
    now = 60_000;
    expect(await mistakes.unresolved()).toBe(mistake);
    await database.query('alter table plain.notes add title text');
    expect(await mistakes.unresolved()).toBeUndefined();
    expect(await database.query('select from plain.notes')).toEqual([]);
  });

  test('is forgotten after five minutes', async () => {
    const mistake = await make('select bdy from plain.notes');
    now = 299_999;
    expect(await mistakes.unresolved()).toBe(mistake);
    now = 300_000;
    expect(await mistakes.unresolved()).toBeUndefined();
  });

  test('counts for five seconds if it cannot be planned without running it', async () => {
    const mistake = await make('select from plain.later; insert into plain.notes values (2)');
    await database.query('create table plain.later ()');
    now = 4999;
    expect(await mistakes.unresolved()).toBe(mistake);
    now = 5000;
    expect(await mistakes.unresolved()).toBeUndefined();
    expect(await database.query('select from plain.notes')).toEqual([]);
  });
});

test('a connection that falls silent fails its statement as an outage, and is not used again', async () => {
  const backend = async (sql) => (await sql.query('select pg_backend_pid() as pid'))[0].pid;
  let silent;
  const error = await errorOf(
    database.transaction(async (sql) => {
      silent = await backend(sql);
      relay.stall();
      await sql.query('select');
    }, 1000),
  );
  relay.mend();
  expect([error.constructor, error.message]).toEqual([Outage, 'Postgres is not available: no answer in 1 s']);
  expect(await backend(database)).not.toBe(silent);
});

test('the timeout is for each statement, and not for their sum', async () => {
  const slept = await database.transaction(async (sql) => {
    let count = 0;
    for (; count < 12; count++) await sql.query('select pg_sleep(0.1)');
    return count;
  }, 1000);
  expect(slept).toBe(12);
});
