import { eventually } from '@hookyard/testing';
import { migrations } from '../../apps/delivery/src/migrations.js';
import { leaseDueRows } from '../../apps/delivery/src/queue/lease.js';
import { enqueue } from '../../apps/delivery/src/queue/enqueue.js';
import { releaseLeases } from '../../apps/delivery/src/queue/open-leases.js';
import { settle } from '../../apps/delivery/src/queue/settle.js';
import { listBacklogs } from '../../apps/delivery/src/queue/backlogs.js';
import { useDatabase } from '../support/database.js';

const at = useDatabase('delivery', migrations);
const NOW = Date.parse('2026-03-01T09:00:00Z');
const LEASE = 60_000;

const arrival = (id, { round = 0, orderKey = null, size = 2 } = {}) => ({
  delivery: { id, round, webhook: 'wh', mailbox: 'm', request: null },
  orderKey,
  taskKey: null,
  body: Buffer.alloc(size),
  leaseEnd: null,
});
const leaseRequest = (now, fields = {}) => ({
  webhook: 'wh',
  room: 10,
  bytes: 1000,
  idle: true,
  leaseEnd: new Date(now + LEASE).toISOString(),
  ...fields,
});
const take = (now = NOW, fields = {}) => leaseDueRows(at.database, [leaseRequest(now, fields)], now);
const idsOf = ({ jobs }) => jobs.map(({ delivery }) => delivery.id);
const ended = ({ delivery: { id, round }, fencingToken, attemptNumber }, dueAt = null) => ({
  id,
  round,
  fencingToken,
  attemptNumber,
  failedAttempts: 1,
  recoveryKey: null,
  dueAt,
});

beforeEach(() => at.database.query('truncate delivery.queue, delivery.seen'));

test('an (id, round) is queued once, also after it has finished, and a later round is queued again', async () => {
  expect(await enqueue(at.database, [arrival('a')], NOW)).toEqual(new Set(['a']));
  await settle(
    at.database,
    (await take()).jobs.map((job) => ended(job)),
  );
  expect(await enqueue(at.database, [arrival('a'), arrival('b')], NOW)).toEqual(new Set(['b']));
  expect(await enqueue(at.database, [arrival('a', { round: 1 })], NOW)).toEqual(new Set(['a']));
  expect(idsOf(await take())).toEqual(['b', 'a']);
});

test('leasing keeps to its room and its bytes, and says what is next', async () => {
  await enqueue(
    at.database,
    [arrival('a', { size: 5000 }), arrival('b'), arrival('c'), arrival('d', { size: 999 })],
    NOW,
  );
  expect(idsOf(await take(NOW, { idle: false }))).toEqual([]);
  expect(idsOf(await take())).toEqual(['a']);
  expect(idsOf(await take(NOW, { room: 1 }))).toEqual(['b']);
  const last = await take();
  expect([idsOf(last), last.next.get('wh')]).toEqual([['c'], { dueAt: NOW, size: 999 }]);
});

test('of rows with one order key only the oldest is leased, and a retry blocks the next', async () => {
  const keyed = (id) => arrival(id, { orderKey: id[0] });
  await enqueue(at.database, ['x1', 'y1', 'x2', 'y2'].map(keyed), NOW);
  const first = await take();
  expect([idsOf(first), idsOf(await take())]).toEqual([['x1', 'y1'], []]);
  await settle(at.database, [ended(first.jobs[0], new Date(NOW + 5000).toISOString()), ended(first.jobs[1])]);
  expect([idsOf(await take()), idsOf(await take(NOW + 5000))]).toEqual([['y2'], ['x1']]);
});

test("a lease that ran out is reported as interrupted, and fences its first holder's outcome", async () => {
  await enqueue(at.database, [arrival('a')], NOW);
  const [frozen] = (await take()).jobs;
  expect(idsOf(await take(NOW + LEASE - 1))).toEqual([]);
  const second = await take(NOW + LEASE);
  expect([second.jobs, second.interrupted]).toMatchObject([
    [{ attemptNumber: 2, failedAttempts: 0 }],
    [{ job: { attemptNumber: 1 }, at: new Date(NOW).toISOString() }],
  ]);
  await settle(at.database, [ended(frozen)]);
  expect(await at.database.query('select attempts from delivery.queue')).toEqual([{ attempts: 2 }]);
});

test("releasing the leases of one statement leaves alone an open request's row of the same millisecond", async () => {
  await enqueue(
    at.database,
    [arrival('waiting'), { ...arrival('open'), leaseEnd: new Date(NOW + LEASE).toISOString() }],
    NOW,
  );
  expect(idsOf(await take())).toEqual(['waiting']);
  await releaseLeases(at.database, [NOW]);
  expect(idsOf(await take())).toEqual(['waiting']);
});

test('statements that race lease each row once', async () => {
  await enqueue(
    at.database,
    Array.from({ length: 60 }, (_, n) => arrival(`d${n}`)),
    NOW,
  );
  const leased = [];
  while (leased.length < 60) leased.push(...(await Promise.all([take(), take(), take()])).flatMap(idsOf));
  expect([leased.length, new Set(leased).size]).toEqual([60, 60]);
});

test('a row that changes while the statement waits for its lock is not leased', async () => {
  await enqueue(at.database, [arrival('a')], NOW);
  let leasing;
  await at.database.transaction(async (sql) => {
    await sql.query('update delivery.queue set held = true');
    leasing = take();
    await eventually(async () => {
      const blocked = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
      expect(await at.database.query(blocked)).toHaveLength(1);
    });
  });
  expect(idsOf(await leasing)).toEqual([]);
});

test('backlogs are listed for all webhooks or for one, which may have none', async () => {
  const to = (webhook, mailbox) => ({
    ...arrival(),
    delivery: { id: webhook + mailbox, round: 0, request: null, webhook, mailbox },
  });
  await enqueue(at.database, [to('b', 'x'), to('b', 'y'), to('d', 'x')], NOW);
  const listed = async (only) =>
    (await listBacklogs(at.database, only)).map(({ webhook, mailbox }) => webhook + mailbox);
  expect(await Promise.all([null, 'a', 'b', 'c', 'd', 'e'].map(listed))).toEqual([
    ['bx', 'by', 'dx'],
    [],
    ['bx', 'by'],
    [],
    ['dx'],
    [],
  ]);
});
