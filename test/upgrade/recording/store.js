// What a release is made to store. Each kind of unfinished work has a mailbox, a webhook and an endpoint of one name.
import assert from 'node:assert/strict';
import { eventually } from '@hookyard/testing';
import { Kafka, logLevel } from 'kafkajs';
import { ENDPOINT_HOST, endpointOf } from '../outside.js';
import { Account, eventCall, hookCall, taskCall } from './account.js';

export const invoice = (number) =>
  `{"number":"${number}","customer":"Zoë","total":19.50,"ref":12345678901234567890,"Items":[{"sku":"A","total":7.00},{"sku":"B","total":12.50}]}`;
export const order = (id, price) =>
  `{"id":${id},"customer":{"name":"Zoë"},"items":[{"sku":"A","price":${price}}]}`;

/** A retry that is not due while the release runs. */
const IN_AN_HOUR = { delays: [3600] };
const SILENCE = () => new Promise(() => {});

async function storeAccess(account) {
  const { release, keys } = account;
  Object.assign(keys, { operator: release.read('operator.key'), demo: release.read('demo.key') });
  const operator = release.api(keys.operator);
  const makeKey = async (name, role, owner) => {
    const made = await operator
      .withHeaders(owner ? { 'hookyard-account': owner } : {})
      .post('/v1/keys', { name, role });
    keys[name] = made.key;
    return made.id;
  };
  for (const id of ['acme', 'former']) await operator.post('/v1/accounts', { id, name: `${id} Ltd` });
  for (const role of ['admin', 'publish', 'read', 'webhooks']) await makeKey(role, role, 'acme');
  await makeKey('support', 'support');
  await makeKey('former', 'admin', 'former');
  await operator.delete('/v1/accounts/former');
  await account.api.delete(`/v1/keys/${await makeKey('revoked', 'admin', 'acme')}`);
  keys.portal = new URL((await account.api.post('/v1/portal-links', {})).url).hash.replace('#key=', '');
}

/** Work that has ended, in every way that work can end, and webhooks with every kind of secret. */
async function storeLog(account, answers) {
  const { api, webhooks } = account;
  await api.post('/v1/mailboxes', { id: 'invoices', name: 'Invoices', tableFields: ['Items'] });
  const erp = await account.webhook('erp', {
    mailbox: 'invoices',
    url: `http://user:p%40ssword@${ENDPOINT_HOST}/erp/a-secret-segment-of-the-path/{number}?code=query-secret`,
    headers: { 'X-Api-Key': 'header-secret' },
  });
  await api.patch(erp, { name: 'ERP', category: 'accounting' });
  webhooks.erp.secret = (await api.post(`${erp}/secret/rotate`, {})).secret;
  await account.webhook('rows', {
    mailbox: 'invoices',
    trigger: 'table.processed.flattened',
    filter: { field: 'sku', op: 'eq', value: 'B' },
    transform: '{"line": number & "/" & sku, "sum": total}',
  });
  await account.accept(...['1001', '1001', 'erased'].map((id) => eventCall('invoices', id, invoice(id))));
  await account.deliveries('erp', 'succeeded', 'succeeded');
  await account.deliveries('rows', 'succeeded', 'succeeded');
  await api.delete('/v1/documents/invoices/erased');
  await api.post('/v1/documents/invoices/1001/reprocess');
  await account.deliveries('erp', 'succeeded', 'succeeded');
  await account.deliveries('rows', 'succeeded', 'succeeded');

  Object.assign(answers, { refused: () => 400, gone: () => 410 });
  await account.webhook('refused', {}, { emails: ['told@example.com'] });
  await account.webhook('gone');
  await account.webhook('unrendered', { url: `http://${ENDPOINT_HOST}/unrendered/{missing}` });
  for (const name of ['refused', 'gone', 'unrendered']) {
    await account.send(name, `${name}-1`);
    account.ids[name] = (await account.deliveries(name, 'failed'))[0].id;
  }
  await eventually(() => assert.equal(account.outside.mails.length, 1), 60_000);

  const deleted = await account.webhook('deleted', { held: true });
  await account.send('deleted', 'deleted-1');
  await account.deliveries('deleted', 'held');
  await api.delete(deleted);
  await account.deliveries('deleted', 'cancelled');

  const stray =
    '{"account":"acme","mailbox":"late","id":"late-1","document":"late-1","data":{"id":"late-1"}}';
  await account.release.kcat.produce('document.processed', [stray, '{"broken']);
  await account.listed('/v1/rejections', undefined);
}

async function storeQueue(account, answers) {
  const { api, webhooks } = account;
  for (const name of ['retrying', 'blocked', 'down', 'recovering']) answers[name] = () => 503;
  await account.webhook('retrying', { retry: IN_AN_HOUR });
  await account.webhook('down', { retry: IN_AN_HOUR }, { emails: ['down@example.com'] });
  await account.webhook('blocked', { retry: IN_AN_HOUR, ordered: true });
  await account.webhook('recovering', { retry: { delays: [], recover: true } });
  await account.webhook('held', { ordered: true, held: true });
  await account.send('retrying', 'retrying-1', 'retrying-2');
  await account.send('down', 'down-1');
  await account.send('blocked', 'blocked-1', 'blocked-2', 'blocked-3');
  await account.send('recovering', 'recovering-1');
  await account.send('held', 'held-1', 'held-2', 'held-3', 'held-4');
  await account.deliveries('retrying', 'retrying', 'retrying');
  await account.deliveries('down', 'retrying');
  await account.deliveries('blocked', 'retrying', 'pending', 'pending');
  await account.deliveries('recovering', 'failed');
  const held = await account.deliveries('held', 'held', 'held', 'held', 'held');
  await api.post(`/v1/deliveries/${held.find(({ document }) => document === 'held-2').id}/cancel`);
  await account.deliveries('held', 'held', 'cancelled', 'held', 'held');

  answers.task = ({ body }) => (body.includes('Emma') ? 200 : 503);
  await account.webhook('task', { trigger: 'task', token: 'the token of a task', retry: IN_AN_HOUR });
  await account.accept(taskCall('task-1', ['Emma', 'Persuasion']), taskCall('task-2', ['Middlemarch']));
  await account.deliveries('task', 'succeeded', 'retrying');

  // The replay's webhook is held while the first request of its first page, which has four, is still open.
  await api.post('/v1/mailboxes', { id: 'replay' });
  await account.send('replay', ...[1, 2, 3, 4, 5, 6].map((n) => `replay-${n}`));
  await account.listed('/v1/documents?mailbox=replay', ...Array(6).fill('processed'));
  const replayed = await account.webhook('replay', { mailbox: 'replay', maxConcurrency: 1 });
  answers.replay = () => api.patch(replayed, { held: true }).then(() => 200);
  const job = await api.post('/v1/replays', {
    webhook: webhooks.replay.id,
    which: 'missed',
    from: '2020-01-01',
  });
  await account.deliveries('replay', 'succeeded', 'held', 'held', 'held');
  const { status, done, total } = await api.get(`/v1/replays/${job.id}`);
  assert.deepEqual([status, done, total], ['running', 4, 6]);
}

async function storeFlows(account) {
  const { api, flows } = account;
  await account.webhook('emitted', { trigger: 'event', eventTypes: ['order.*'], ordered: true });
  const lines = { type: 'table', table: 'lines', mode: 'upsert', key: ['id', 'items.sku'] };
  const orders = await account.flow('orders', [{ type: 'expand', column: 'items' }, lines]);
  await api.post(`${orders}/publish`);
  const journal = { type: 'table', table: 'journal', mode: 'append' };
  const emit = { type: 'emit', mailbox: 'emitted', eventType: 'order.placed' };
  await api.put(`${orders}/draft`, { steps: [{ type: 'expand', column: 'items' }, lines, journal, emit] });
  await api.post(`${orders}/publish`);
  await account.accept(
    hookCall(flows.orders, 'order-1', order(1, '7.00')),
    hookCall(flows.orders, 'order-2', order(2, '12.50')),
    hookCall(flows.orders, 'keyless', '{"note":"It has no key."}'),
  );
  assert.equal((await account.call(hookCall(flows.orders, 'forged', '{}', 'another secret'))).status, 401);
  account.ids.firstRun = (await account.runs('orders', 'succeeded', 'succeeded', 'failed'))[0].id;
  await account.deliveries('emitted', 'succeeded', 'succeeded');

  await account.flow('captured', [{ type: 'table', table: 'captured', mode: 'append' }]);
  const paused = await account.flow('paused', [{ type: 'table', table: 'paused', mode: 'append' }]);
  await api.post(`${paused}/publish`);
  await api.patch(paused, { paused: true });
  for (const name of ['captured', 'paused'])
    await account.accept(...[1, 2].map((n) => hookCall(flows[name], `${name}-${n}`, `{"n":${n}.0}`)));
  await account.runs('captured', 'captured', 'captured');
  await account.runs('paused', 'queued', 'queued');
}

async function storeNotices(account) {
  account.outside.deferred.push('waiting@example.com');
  await account.api.post('/v1/mailboxes', { id: 'waiting', notify: { emails: ['waiting@example.com'] } });
  for (const id of ['waiting-1', 'waiting-2'])
    await account.accept(eventCall('waiting', id, '{"pages":2}', { type: 'template.needed' }));
  await account.release.program.printed(/451 Later/);
}

/** Runs fewer services at each start, so that every consumer is left with records that it has not read. */
async function storeUnread(account, answers) {
  const { api, release, webhooks } = account;
  for (const name of ['unlogged', 'interrupted', 'unqueued', 'tested']) await account.webhook(name);
  await account.webhook('unread', { trigger: 'event' }, { emails: ['unread@example.com'] });

  await release.serve('ingestion', 'registry', 'renderer', 'delivery');
  answers.interrupted = SILENCE;
  await account.send('unlogged', 'unlogged-1');
  await account.received('unlogged', 1);
  await eventually(async () =>
    assert.equal((await api.all(`/v1/queues?webhook=${webhooks.unlogged.id}`))[0].depth, 0),
  );
  await account.send('interrupted', 'interrupted-1');
  await account.received('interrupted', 1);
  await release.stop('SIGKILL');

  await release.serve('ingestion', 'registry', 'renderer');
  await account.send('unqueued', 'unqueued-1');
  await eventually(
    async () => assert.match((await release.kcat.consume('delivery.requested')).join(), /unqueued-1/),
    60_000,
  );

  await release.serve('ingestion', 'registry');
  await account.accept(
    eventCall('invoices', '1002', invoice('1002')),
    eventCall('unread', 'unread-1', '{"pages":1}', { type: 'template.needed' }),
    eventCall('unread', 'unread-2', '[1.10]', { type: 'order.paid' }),
    taskCall('task-3', ['Villette']),
    hookCall(account.flows.orders, 'order-1-again', order(1, '8.00')),
  );
  await api.post(`/v1/webhooks/${webhooks.tested.id}/test`, { event: { data: { id: 'tested-1' } } });
}

/** A member that the killed process left in a consumer group would make every test wait for its session to end. */
async function awaitEmptyGroups({ brokers }) {
  const admin = new Kafka({ brokers: [brokers], logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  await eventually(async () => {
    const { groups } = await admin.describeGroups(['hookyard.renderer', 'hookyard.delivery']);
    assert.deepEqual(
      groups.map(({ state }) => state),
      ['Empty', 'Empty'],
    );
  }, 60_000).finally(() => admin.disconnect());
}

/** Fills a new installation of a release, and stops it. */
export async function store(release, outside) {
  /** How endpoints answer, by name, where that is not 200. */
  const answers = {};
  outside.receiver.respond = (_, request) => answers[endpointOf(request)]?.(request) ?? 200;
  const account = new Account(release, outside);
  await release.serve();
  for (const part of [storeAccess, storeLog, storeQueue, storeFlows, storeNotices, storeUnread])
    await part(account, answers);
  await awaitEmptyGroups(release);
  assert.equal(await release.stop(), 0);
  return account;
}
