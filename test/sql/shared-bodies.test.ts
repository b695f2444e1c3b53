import { randomBytes } from 'node:crypto';
import { eventually } from '@hookyard/testing';
import { forgetResent, oldestExhausted } from '../../apps/delivery/src/health/exhausted.js';
import { applyCorrections } from '../../apps/delivery/src/holding/stale-rows.js';
import { migrations } from '../../apps/delivery/src/migrations.js';
import { enqueue } from '../../apps/delivery/src/queue/enqueue.js';
import { leaseDueRows } from '../../apps/delivery/src/queue/lease.js';
import { settle } from '../../apps/delivery/src/queue/settle.js';
import { MIN_SHARED_BYTES } from '../../apps/delivery/src/queue/shared-bodies.js';
import { useDatabase } from '../support/database.js';
import { times } from '../support/plans.js';

const at = useDatabase('delivery', migrations);
const NOW = Date.parse('2026-03-01T09:00:00Z');
const [A, B] = ['a', 'b'].map((letter) => Buffer.alloc(MIN_SHARED_BYTES, letter));

/** Each delivery goes to a webhook of the same name. */
const arrival = (id, body, round = 0) => ({
  delivery: { id, round, webhook: id, mailbox: 'm', request: null },
  orderKey: null,
  taskKey: null,
  body: body && Buffer.from(body),
  leaseEnd: null,
});
const add = (arrivals, sql = at.database) =>
  enqueue({ name: 'test', query: sql.query.bind(sql) }, arrivals, NOW);
const finish = (ids, { round = 0, recoveryKey = null, sql = at.database } = {}) =>
  settle(
    sql,
    ids.map((id) => ({
      id,
      round,
      fencingToken: 0,
      attemptNumber: 1,
      failedAttempts: 1,
      dueAt: null,
      recoveryKey,
    })),
  );
const lease = (webhooks, room = {}) =>
  leaseDueRows(
    at.database,
    webhooks.map((webhook) => ({
      webhook,
      room: 1,
      bytes: 1e6,
      idle: true,
      leaseEnd: '2027-01-01T00:00:00Z',
      ...room,
    })),
    NOW,
  );
/** Each stored body's first letter and its number of holders. */
const stored = async () =>
  (await at.database.query('select bytes, holders from delivery.bodies order by bytes')).map(
    ({ bytes, holders }) => `${bytes.toString('latin1', 0, 1)}${holders}`,
  );

beforeEach(() =>
  at.database.query('truncate delivery.queue, delivery.seen, delivery.exhausted, delivery.bodies'),
);

test('a large body is stored once, within a batch and across batches, and each lease gets its own', async () => {
  const bodies = { a1: A, a2: A, a3: A, b: B, none: null, small: A.subarray(1) };
  const arrivals = Object.entries(bodies).map(([id, body]) => arrival(id, body));
  await add(arrivals.slice(0, 2));
  await add(arrivals);
  expect(await stored()).toEqual(['a3', 'b1']);
  const { jobs } = await lease(Object.keys(bodies));
  expect(Object.fromEntries(jobs.map(({ delivery, body }) => [delivery.id, body]))).toEqual(bodies);
});

test("a shared body counts against its lane's bytes", async () => {
  await add([arrival('a', A)]);
  const { jobs, next } = await lease(['a'], { bytes: A.length - 1, idle: false });
  expect([jobs, next.get('a').size]).toEqual([[], A.length]);
});

test('a body goes with its last row, however that row goes', async () => {
  await add(['sent', 'cancelled', 'resent', 'erased'].map((id) => arrival(id, A)));
  await finish(['sent']);
  await applyCorrections(at.database, [{ id: 'cancelled', round: 0, fencingToken: 0, target: 'cancel' }]);
  await add([arrival('resent', A, 1)]);
  expect(await stored()).toEqual(['a2']);
  await add([arrival('resent', B, 2)]);
  expect(await stored()).toEqual(['a1', 'b1']);
  await at.database.query(`delete from delivery.queue where id = 'erased'`);
  await add([arrival('resent', null, 3)]);
  expect(await stored()).toEqual([]);
});

test('a delivery that waits for recovery keeps its body, and lets go of the one that it replaces', async () => {
  await add([arrival('first', A), arrival('second', B)]);
  await finish(['first'], { recoveryKey: 'key' });
  expect(await stored()).toEqual(['a1', 'b1']);
  await finish(['second'], { recoveryKey: 'key' });
  const rows = await oldestExhausted(at.database, 'first', 10);
  expect([await stored(), rows.map(({ body }) => body)]).toEqual([['b1'], [B]]);
  await forgetResent(at.database, rows);
  expect(await stored()).toEqual([]);
});

test('a row with a large body of its own, as earlier releases wrote it, is leased and finished', async () => {
  await add([arrival('old', null), arrival('new', A)]);
  await at.database.query(`update delivery.queue set body = $1 where id = 'old'`, [A]);
  expect((await lease(['old'])).jobs.map(({ body }) => body)).toEqual([A]);
  await at.database.query(`delete from delivery.queue where id = 'old'`);
  expect(await stored()).toEqual(['a1']);
});

const finishing = (id) => (sql) => finish([id], { sql });
const adding = (id) => (sql) => add([arrival(id, A)], sql);

test.each([
  ['adds a row while the other deletes the last', ['x'], finishing('x'), adding('y'), ['a1']],
  ['deletes the last row while the other adds one', ['x'], adding('y'), finishing('x'), ['a1']],
  [
    'deletes one of the last two rows, and the other does too',
    ['x', 'y'],
    finishing('x'),
    finishing('y'),
    [],
  ],
  ['adds the first row, and the other does too', [], adding('x'), adding('y'), ['a2']],
])('the count is right when one process %s', async (_, queued, first, second, expected) => {
  await add(queued.map((id) => arrival(id, A)));
  let waiting;
  await at.database.transaction(async (sql) => {
    await first(sql);
    waiting = second(at.database);
    const blocked = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
    await eventually(async () => expect(await at.database.query(blocked)).toHaveLength(1));
  });
  await waiting;
  expect(await stored()).toEqual(expected);
});

test('processes that add and finish the same bodies in different orders never deadlock', async () => {
  const bodies = times(30, () => randomBytes(MIN_SHARED_BYTES));
  const work = async (process) => {
    for (let round = 0; round < 8; round++) {
      const own = process % 2 ? bodies : bodies.toReversed();
      const arrivals = own.map((body, n) => arrival(`${process}-${round}-${n}`, body));
      await add(arrivals);
      await finish(
        arrivals.map(({ delivery }) => delivery.id),
        { recoveryKey: round % 2 ? `${process}-${round}` : null },
      );
    }
  };
  await Promise.all(times(4, work));
  await at.database.query('delete from delivery.exhausted');
  expect(await stored()).toEqual([]);
});
