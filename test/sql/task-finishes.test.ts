import { migrations } from '../../apps/delivery/src/migrations.js';
import { enqueue } from '../../apps/delivery/src/queue/enqueue.js';
import { dueFinishes, markResent, QUIET_MS, trackFinishes } from '../../apps/delivery/src/tasks/finishes.js';
import { useDatabase } from '../support/database.js';

const at = useDatabase('delivery', migrations);
const NOW = Date.parse('2026-03-01T09:00:00Z');

const arrival =
  (eventType) =>
  (id, { round = 0, request = null, webhook = 'wh', taskKey = 'task' } = {}) => ({
    delivery: {
      id,
      round,
      request,
      webhook,
      eventType,
      mailbox: 'm',
      createdAt: new Date(NOW).toISOString(),
    },
    taskKey,
    orderKey: taskKey,
    body: Buffer.from(id),
    leaseEnd: null,
  });
const [data, finish] = [arrival('task.data'), arrival('task.finished')];
const RESENT = { round: 1 };
const REPLAYED = { request: 'replay' };

async function arrive(arrivals, now = NOW) {
  await enqueue(at.database, arrivals, now);
  await trackFinishes(at.database, arrivals, now);
}

/** Empties the queue, and returns its ids in the order in which they would be sent. */
async function deliver() {
  const rows = await at.database.query(
    'with sent as (delete from delivery.queue returning id, seq) select id from sent order by seq',
  );
  return rows.map(({ id }) => id);
}

const due = async (now = NOW + QUIET_MS) =>
  (await dueFinishes(at.database, now)).map(({ body }) => `${body}`);

beforeEach(async () => {
  await at.database.query('truncate delivery.queue, delivery.seen, delivery.task_finishes');
  await arrive([data('a'), data('b'), finish('end')]);
});

describe('a finish that has been delivered', () => {
  beforeEach(deliver);

  test.each([
    ['a resend', [[data('a', RESENT)]], ['end']],
    ['a replay of data alone', [[data('a2', REPLAYED)], [data('b2', REPLAYED)]], ['end']],
    ['a replay that ends with a finish', [[data('a2', REPLAYED)], [finish('end2', REPLAYED)]], []],
    ['a resend that follows such a replay', [[finish('end2', REPLAYED)], [data('a', RESENT)]], ['end2']],
    ['a resend of data and then of the finish', [[data('a', RESENT), finish('end', RESENT)]], []],
    ['a resend during the next run of the task', [[data('c')], [data('a', RESENT)]], []],
    ['a resend just before the next run', [[data('a', RESENT), data('c')]], []],
    ['a resend after the next run', [[data('c'), finish('end2')], [data('a', RESENT)]], ['end2']],
    ["a resend of another task's data", [[data('x', { ...RESENT, taskKey: 'other' })]], []],
    ['a resend to another webhook', [[data('x', { ...RESENT, webhook: 'other' })]], []],
    ['a resend of a test', [[data('x', { ...RESENT, request: 'test_1' })]], []],
  ])('after %s', async (_, batches, expected) => {
    for (const batch of batches) {
      await arrive(batch);
      await deliver();
    }
    expect(await due()).toEqual(expected);
  });

  test('waits for the data to leave the queue, and for the quiet time', async () => {
    await arrive([data('a', RESENT)]);
    expect(await due()).toEqual([]);
    await deliver();
    expect([await due(NOW + QUIET_MS - 1), await due()]).toEqual([[], ['end']]);
  });

  test('is due once, and again for data that came while it was being resent', async () => {
    await arrive([data('a', RESENT)]);
    await deliver();
    const read = await dueFinishes(at.database, NOW + QUIET_MS);
    await arrive([data('b', RESENT)], NOW + QUIET_MS);
    await deliver();
    await markResent(at.database, read);
    const later = NOW + 2 * QUIET_MS;
    expect(await due(later)).toEqual(['end']);
    await markResent(at.database, await dueFinishes(at.database, later));
    expect(await due(later)).toEqual([]);
  });
});

describe('a finish that is still in the queue', () => {
  const deliverFirst = () => at.database.query(`delete from delivery.queue where id = 'a'`);

  test('stays in its place if the resent data keeps its own', async () => {
    await arrive([data('x', { taskKey: 'other' }), data('a', RESENT)]);
    expect([await deliver(), await due()]).toEqual([['a', 'b', 'end', 'x'], []]);
  });

  test('moves behind data that joins the end, and is sent once', async () => {
    await deliverFirst();
    await arrive([data('a', RESENT)]);
    expect([await deliver(), await due()]).toEqual([['b', 'a', 'end'], []]);
  });

  test('is sent again if its request was already in flight', async () => {
    await deliverFirst();
    await at.database.query(`update delivery.queue set owner = 'someone' where id = 'end'`);
    await arrive([data('a', RESENT)]);
    expect([await deliver(), await due()]).toEqual([['b', 'end', 'a'], ['end']]);
  });

  test('is remembered by the migration that adds the table', async () => {
    await arrive([finish('earlier', { taskKey: 'other' }), data('x', { taskKey: 'other' })]);
    await at.database.query('drop table delivery.task_finishes');
    await at.database.query('drop index delivery.queue_tasks');
    const { sql } = migrations.find(({ name }) => name.startsWith('TaskFinishes'));
    for (const statement of sql.split(';')) await at.database.query(statement);
    expect(await at.database.query('select id from delivery.task_finishes')).toEqual([{ id: 'end' }]);
  });
});
