import { eventually, Receiver } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';

const at = useInstallation();
const RECOVER = { retry: { delays: [0], recover: true } };
const TASK_WEBHOOK = { trigger: 'task', token: 't' };
const task = { id: 1, name: 'Books', urls: [] };

/** A receiver that lists what it accepts, and answers `status(name)` to each request. */
async function endpoint(status) {
  const accepted = [];
  const state = { status, accepted };
  state.receiver = await Receiver.start((_, { body }) => {
    const { n, type, data_list } = JSON.parse(body);
    const name = type === 'finish' ? type : (n ?? data_list[0].data);
    if (state.status(name) === 200) accepted.push(name);
    return state.status(name);
  });
  state.hasAccepted = (names) => eventually(() => expect(accepted).toEqual(names));
  return state;
}

async function runTask(count) {
  const events = Array.from({ length: count }, (_, n) => ({ type: 'task.data', data: [n] }));
  await at.tenant.api.post(
    '/v1/events/batch',
    [...events, { type: 'task.finished' }].map((event) => ({ mailbox: 'invoices', task, ...event })),
  );
}

const rowsOf = (table, { id }) =>
  query(at.installation, `select from delivery.${table} where webhook = $1`, [id]);

describe('with retry.recover', () => {
  test('an ordered delivery that has run out of tries keeps its place, and the webhook is failing', async () => {
    const { tenant } = at;
    const target = await endpoint((n) => (n === 0 ? 503 : 200));
    await tenant.webhook(target.receiver.url, { ...RECOVER, ordered: true });
    await tenant.sendMany(3);
    await target.receiver.received(3);
    await eventually(async () =>
      expect(await tenant.api.all('/v1/queues')).toMatchObject([
        { state: 'blocked', depth: 3, failingSince: expect.any(String) },
      ]),
    );
    await tenant.deliveries('retrying', 1);
    target.status = () => 200;
    await target.hasAccepted([0, 1, 2]);
  });

  test("a task's data that has run out of tries keeps its place before finish", async () => {
    const target = await endpoint((n) => (n === 0 ? 503 : 200));
    await at.tenant.webhook(target.receiver.url, { ...RECOVER, ...TASK_WEBHOOK });
    await runTask(2);
    await target.receiver.received(3);
    target.status = () => 200;
    await target.hasAccepted([0, 1, 'finish']);
  });

  test('what ran out of tries before the webhook was ordered goes back into the queue, ahead of new events', async () => {
    const { tenant } = at;
    const target = await endpoint(() => 503);
    const webhook = await tenant.webhook(target.receiver.url, RECOVER);
    await tenant.sendMany(1);
    await eventually(async () => expect(await rowsOf('exhausted', webhook)).toHaveLength(1));
    await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { ordered: true });
    await target.receiver.received(3);
    target.status = () => 200;
    await tenant.send('next', '{"n":1}');
    await target.hasAccepted([0, 1]);
  });

  test('a document that Reprocess has delivered is not sent again, and one that failed twice is sent once', async () => {
    const { tenant } = at;
    const target = await endpoint(() => 503);
    const webhook = await tenant.webhook(target.receiver.url, RECOVER);
    await tenant.sendMany(2);
    await Promise.all([tenant.document('doc-0', 'export_failed'), tenant.document('doc-1', 'export_failed')]);
    await tenant.api.post('/v1/documents/invoices/doc-1/reprocess');
    await tenant.deliveries('failed', 3);
    target.status = () => 200;
    await tenant.api.post('/v1/documents/invoices/doc-0/reprocess');
    await target.hasAccepted([0, 1]);
    await tenant.deliveries('failed', 2);
    await eventually(async () => expect(await rowsOf('exhausted', webhook)).toEqual([]));
    await tenant.send('last', '{"n":2}');
    await target.hasAccepted([0, 1, 2]);
  });

  test('turning it off gives up what was waiting to be recovered', async () => {
    const { tenant } = at;
    const target = await endpoint(() => 503);
    const webhook = await tenant.webhook(target.receiver.url, RECOVER);
    await tenant.sendMany(1);
    await eventually(async () => expect(await rowsOf('exhausted', webhook)).toHaveLength(1));
    await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { retry: null });
    await eventually(async () => expect(await rowsOf('exhausted', webhook)).toEqual([]));
    await tenant.deliveries('failed', 1);
  });
});

describe("a task's finish", () => {
  test('follows a resend of its data, under its own id, and goes when the account does', async () => {
    const { tenant, installation } = at;
    const target = await endpoint((n) => (n === 0 ? 400 : 200));
    const webhook = await tenant.webhook(target.receiver.url, TASK_WEBHOOK);
    await runTask(2);
    const [failed] = await tenant.deliveries('failed', 1);
    await target.hasAccepted([1, 'finish']);
    target.status = () => 200;
    await tenant.api.post(`/v1/deliveries/${failed.id}/resend`);
    await target.hasAccepted([1, 'finish', 0, 'finish']);
    const { ids } = target.receiver;
    expect(ids[4]).toBe(ids[2]);
    await eventually(async () =>
      expect(await tenant.api.get(`/v1/deliveries/${ids[4]}`)).toMatchObject({
        status: 'succeeded',
        attempts: [{ error: null }, { error: null }],
      }),
    );
    expect(await rowsOf('task_finishes', webhook)).toHaveLength(1);
    await installation.operator.delete(`/v1/accounts/${tenant.id}`);
    await eventually(async () => expect(await rowsOf('task_finishes', webhook)).toEqual([]));
  });

  test('follows a replay of more than a page of its failed data', async () => {
    const { tenant } = at;
    const target = await endpoint((n) => (n === 'finish' ? 200 : 400));
    const webhook = await tenant.webhook(target.receiver.url, TASK_WEBHOOK);
    await runTask(25);
    await tenant.deliveries('failed', 25);
    await target.hasAccepted(['finish']);
    target.status = () => 200;
    await tenant.api.post('/v1/replays', { webhook: webhook.id, which: 'failed', from: '2026-01-01' });
    await eventually(() => expect(target.accepted.slice(-2)).toEqual([24, 'finish']));
    expect(target.accepted.filter((name) => name !== 'finish')).toEqual([...Array(25).keys()]);
  });
});
