import { eventually } from '@hookyard/testing';
import pg from 'pg';
import { useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';
import { fillTable } from '../support/tables.js';

const at = useInstallation({ HOOKYARD_READ_SECONDS: '8' });

const WAITING = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
const waitingAre = (count) =>
  eventually(async () => expect(await query(at.installation, WAITING)).toHaveLength(count));

/** Runs the work while nobody can read the list of replays, so that such a read lasts for as long as a test needs. */
async function whileReplaysAreLocked(work) {
  const client = new pg.Client(at.installation.env.DATABASE_URL);
  await client.connect();
  try {
    await client.query('begin; lock audit.replays');
    await work();
  } finally {
    await client.end();
  }
}

const read = (path, signal) =>
  fetch(at.installation.urlOf('all') + path, {
    headers: { authorization: `Bearer ${at.tenant.api.key}` },
    signal,
  });
// The replay runner waits for the lock too, within a few seconds.
const RUNNER = 1;

test("an account's slow reads take two connections, leave the log and other accounts alone, and end when their callers leave", () =>
  whileReplaysAreLocked(async () => {
    const other = await at.installation.tenant();
    await waitingAre(RUNNER);
    const gone = new AbortController();
    const reads = Array.from({ length: 24 }, () =>
      read('/v1/replays', gone.signal).catch(({ name }) => name),
    );
    await waitingAre(RUNNER + 2);
    await other.send('doc');
    await other.document('doc');
    await waitingAre(RUNNER + 2);
    gone.abort();
    expect(new Set(await Promise.all(reads))).toEqual(new Set(['AbortError']));
    await waitingAre(RUNNER);
    expect(await at.tenant.api.all('/v1/deliveries')).toEqual([]);
  }));

test('a read that is not done by its deadline says so, and its statement is cancelled', () =>
  whileReplaysAreLocked(async () => {
    const answers = await Promise.all(
      Array.from({ length: 3 }, () => at.tenant.api.call('GET', '/v1/replays')),
    );
    expect(answers.map(({ status, body }) => `${status} ${body.code}`)).toEqual(
      Array(3).fill('504 deadline_exceeded'),
    );
    await waitingAre(RUNNER);
  }));

test('a first sort stops when its caller leaves, and the next goes on from there', async () => {
  await fillTable(at, 60_000, 10);
  const builtTo = async () =>
    (await query(at.installation, 'select built_to::int from flows.indexes'))[0]?.built_to;
  const gone = new AbortController();
  const sorting = read('/v1/tables/t/rows?sort=n&direction=desc', gone.signal).catch(({ name }) => name);
  await eventually(async () => expect(await builtTo()).toBeGreaterThan(0), 20_000, 5);
  gone.abort();
  expect(await sorting).toBe('AbortError');
  const busy = `select from pg_stat_activity where datname = current_database() and application_name like 'hookyard.flows%' and state <> 'idle'`;
  await eventually(async () => expect(await query(at.installation, busy)).toEqual([]));
  expect(await builtTo()).not.toBeNull();
  const { items } = await eventually(
    () => at.tenant.api.get('/v1/tables/t/rows?sort=n&direction=desc&limit=2'),
    50_000,
  );
  expect(items.map(({ n }) => n)).toEqual([60_000, 59_999]);
});
