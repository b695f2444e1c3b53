import { Database } from '@hookyard/store';
import { eventually, Installation, Receiver, TestFlow } from '@hookyard/testing';
import { runCommand, runDoctor } from '../support/command.js';
import { INVOICE, SETUP_MS } from '../support/installation.js';
import { startPgBouncer } from '../support/pgbouncer.js';
import { query } from '../support/postgres.js';
import { shareServers } from '../support/servers/share.js';
import { APPEND, rowsOf } from '../support/tables.js';

let bouncer, installation;

beforeAll(async () => {
  const servers = await shareServers();
  bouncer = await startPgBouncer(servers.env.DATABASE_URL, {
    session: 'pool_mode=session pool_size=60',
    transaction: 'pool_mode=transaction',
    statement: 'pool_mode=statement',
    small: 'pool_mode=session pool_size=1',
  });
  installation = new Installation(servers, {
    DATABASE_URL: bouncer.urlOf('session'),
    HOOKYARD_KAFKA_PARTITIONS: '1',
  });
}, SETUP_MS);
afterAll(async () => {
  await Promise.all([Receiver.closeAll(), bouncer.stop()]);
  await installation.destroy();
});

test('in session mode it does the main job', async () => {
  const program = await installation.serve();
  const tenant = await installation.tenant();
  const answers = [503, 200];
  const receiver = await Receiver.start(() => answers.shift());
  await tenant.webhook(receiver.url, { retry: { delays: [0.05] } });
  await tenant.send('doc', INVOICE);
  await tenant.document('doc');
  expect(receiver.bodies).toEqual([INVOICE, INVOICE]);
  const flow = await TestFlow.create(tenant.api, [APPEND]);
  await flow.post({ n: 1 });
  await flow.runs('succeeded');
  expect(await rowsOf({ installation, tenant })).toEqual(['{"n":1}']);
  expect((await runDoctor(installation.env)).faults).toEqual([]);
  expect(await program.stop()).toBe(0);
  expect(program.output).not.toMatch(/"level":[56]0|Postgres is not available/);
});

test('in session mode a read is cancelled, and a process is known to be gone by its connections', async () => {
  const database = new Database(bouncer.urlOf('session'), 'plain', []);
  const sessions = (state) =>
    query(installation, 'select from pg_stat_activity where application_name = $1 and wait_event like $2', [
      database.name,
      state,
    ]);
  await database.connect();
  const caller = new AbortController();
  const reading = database.readsOf('acme', caller.signal).query('select pg_sleep(600)');
  await eventually(async () => expect(await sessions('PgSleep')).toHaveLength(1));
  caller.abort(new Error('The caller has gone.'));
  await expect(reading).rejects.toThrow('The caller has gone.');
  await database.close();
  await eventually(async () => expect(await sessions('%')).toEqual([]));
});

test.each([
  ['transaction', /a pooler shares its sessions.*pool_mode = session/],
  ['statement', /a pooler shares its sessions.*pool_mode = session/],
  ['small', /gave it no session.*pool_size/],
])('with the pool "%s", the start and the doctor say what is needed', async (pool, message) => {
  const env = { ...installation.env, DATABASE_URL: bouncer.urlOf(pool) };
  const [start, doctor] = await Promise.all([
    runCommand(['serve', 'registry'], env),
    pool !== 'small' && runDoctor(env),
  ]);
  expect(start).toEqual({ code: 1, output: expect.stringMatching(message) });
  if (doctor) expect(doctor.faults).toContainEqual(['problem', 'postgres', expect.stringMatching(message)]);
});
