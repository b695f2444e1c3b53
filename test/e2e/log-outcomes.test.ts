import { eventually, Receiver } from '@hookyard/testing';
import { command, dumpedText } from '../support/backup.js';
import { kindsOf, useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';

// The renderer has a process of its own, so that a test can keep accepted events from reaching the log.
const SERVICES = ['ingestion', 'registry', 'delivery', 'audit'];
let renderer;
const at = useInstallation({}, async (installation) => {
  await installation.serve(SERVICES);
  renderer = await installation.serve(['renderer']);
});
const statusOf = async (api, method, path, body = undefined) =>
  (await api.call(method, `/v1/${path}`, body)).status;

test('a document that is erased before the log has it is neither sent nor kept, and a retry does not bring it back', async () => {
  const { tenant, installation } = at;
  const { api } = tenant;
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url, { ordered: true });
  await api.post('/v1/mailboxes', { id: 'only-here' });
  await installation.tenant();
  await renderer.stop('SIGTERM');
  const send = () => tenant.send('doc', '{"who":"TOOSOON"}', { id: 'e1' });
  await Promise.all([send(), tenant.send('doc', '{"who":"TOOSOON"}', { mailbox: 'only-here' })]);
  const record = { account: tenant.id, mailbox: 'typo', document: 'doc', data: { who: 'TOOSOON' } };
  await installation.kcat.produce('document.processed', [JSON.stringify(record)]);
  expect([
    await statusOf(api, 'GET', 'documents/invoices/doc'),
    await statusOf(api, 'DELETE', 'documents/invoices/doc'),
    await statusOf(api, 'DELETE', 'documents/typo/doc'),
    await statusOf(installation.operator, 'DELETE', 'documents/only-here/doc'),
    // Two accounts have a mailbox of this name, and no event can have so long an id.
    await statusOf(installation.operator, 'DELETE', 'documents/invoices/doc'),
    await statusOf(api, 'DELETE', `documents/invoices/${'x'.repeat(513)}`),
  ]).toEqual([404, 204, 204, 204, 422, 404]);

  await send();
  await Promise.all(['invoices', 'only-here'].map((mailbox) => tenant.send('last', '{}', { mailbox })));
  renderer = await installation.serve(['renderer']);
  await Promise.all(
    ['invoices', 'only-here'].map((mailbox) => tenant.document('last', 'processed', mailbox)),
  );
  expect(receiver.bodies).toEqual(['{}']);
  expect((await api.all('/v1/log')).filter(({ document }) => document !== 'last')).toEqual([]);
  expect(await dumpedText(installation)).not.toContain('TOOSOON');
});

test('a document that comes under a used id has a story that says so, and each of the two is erased by itself', async () => {
  const { tenant } = at;
  const { api } = tenant;
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  await tenant.send('first', '{"order":4470}', { id: 'e1' });
  await tenant.document('first');
  await tenant.send('second', '{"order":4471}', { id: 'e1' });
  const told = (use) =>
    `Event e1 was not sent: its id was already used for ${use}. Hand it in again under a new id.`;
  expect(await tenant.document('second')).toMatchObject({
    outcome: 'id_reused',
    sent: 0,
    data: { order: 4471 },
    story: [{ kind: 'repeat', document: 'second', message: told('another document, "first"') }],
  });
  expect(await api.all('/v1/search?q=:4471')).toMatchObject([{ id: 'second', outcome: 'id_reused' }]);
  expect(kindsOf(await tenant.document('first'))).toEqual(['received', 'delivered', 'repeat']);
  expect((await api.call('POST', '/v1/documents/invoices/second/reprocess')).body).toMatchObject({
    status: 409,
    code: 'id_reused',
  });

  await api.delete('/v1/documents/invoices/first');
  expect((await tenant.document('second')).story).toMatchObject([{ message: told('an earlier event') }]);
  await api.delete('/v1/documents/invoices/second');
  expect([await api.all('/v1/log'), receiver.bodies]).toEqual([[], ['{"order":4470}']]);
});

test('a replay of failed leaves out what Reprocess has mended, and the stats count a transform that failed', async () => {
  const { tenant } = at;
  const { api } = tenant;
  const receiver = await Receiver.start();
  const { id: webhook } = await tenant.webhook(receiver.url, { transform: '$error("No.")' });
  await tenant.sendMany(2);
  await tenant.deliveries('failed', 2);
  expect(await api.all('/v1/stats?interval=day')).toMatchObject([
    { attempts: 2, failed: 2, failedBeforeRequest: 2, successRate: 0 },
  ]);
  await api.patch(`/v1/webhooks/${webhook}`, { transform: null });
  await api.post('/v1/documents/invoices/doc-0/reprocess');
  await tenant.document('doc-0');
  const { id, total } = await api.post('/v1/replays', { webhook, which: 'failed', from: '2026-01-01' });
  await eventually(async () =>
    expect(await api.get(`/v1/replays/${id}`)).toMatchObject({ status: 'completed', done: 1 }),
  );
  await tenant.document('doc-1');
  expect([total, receiver.bodies]).toEqual([1, ['{"n":0}', '{"n":1}']]);
});

test('a replay waits for a reprocess that the log does not have yet', async () => {
  const { tenant, installation } = at;
  const { api } = tenant;
  const receiver = await Receiver.start((_, __, count) => (count === 1 ? 400 : 200));
  const { id: webhook } = await tenant.webhook(receiver.url);
  await tenant.send('doc');
  await tenant.document('doc', 'export_failed');
  await renderer.stop('SIGTERM');
  await api.post('/v1/documents/invoices/doc/reprocess');
  const { id } = await api.post('/v1/replays', { webhook, which: 'failed', from: '2026-01-01' });
  renderer = await installation.serve(['renderer']);
  await eventually(async () =>
    expect(await api.get(`/v1/replays/${id}`)).toMatchObject({ status: 'completed', total: 0 }),
  );
  await tenant.document('doc');
  expect(receiver.requests).toHaveLength(2);
});

test('a cancelled document says so, and no call acts on the log while it is being rebuilt', async () => {
  const { tenant, installation } = at;
  const { api } = tenant;
  const webhook = await tenant.webhook((await Receiver.start()).url, { name: 'ERP', held: true });
  await tenant.send('doc');
  const { id } = await tenant.delivery(webhook, 'held');
  await query(installation, 'insert into audit.rebuilds default values');
  const dryRun = { webhook: webhook.id, which: 'all', from: '2026-01-01', dryRun: true };
  const statuses = await Promise.all([
    statusOf(api, 'POST', 'documents/invoices/doc/reprocess'),
    statusOf(api, 'POST', `deliveries/${id}/resend`),
    statusOf(api, 'POST', `deliveries/${id}/cancel`),
    statusOf(api, 'POST', 'replays', dryRun),
  ]);
  await query(installation, 'delete from audit.rebuilds');
  expect(statuses).toEqual([503, 503, 503, 503]);

  await api.post(`/v1/deliveries/${id}/cancel`);
  await tenant.document('doc');
  const env = { HOOKYARD_URL: installation.urlOf('audit'), HOOKYARD_KEY: api.key };
  expect((await command(env, 'story', 'invoices', 'doc')).output).toMatch(
    /^invoices\/doc: processed but cancelled, 0 deliveries succeeded\nThe delivery to "ERP" was cancelled/,
  );
  expect(await api.all('/v1/documents?outcome=cancelled')).toMatchObject([
    {
      id: 'doc',
      status: 'processed',
      detail: expect.stringMatching(/^The delivery to "ERP" was cancelled\. Asked for by/),
    },
  ]);
});

test('an event that the log keeps past the retention keeps its id too', async () => {
  const { tenant, installation } = at;
  const webhook = await tenant.webhook((await Receiver.start()).url, { held: true });
  await tenant.send('doc', '{}', { id: 'held-up' });
  await tenant.delivery(webhook, 'held');
  await tenant.document('doc', 'exporting');
  await query(
    installation,
    `update audit.events set accepted_at = accepted_at - interval '31 days' where id = 'held-up'`,
  );
  const renewed = () =>
    query(installation, `select from renderer.claims where id = 'held-up' and resent_at is not null`);
  expect(await renewed()).toEqual([]);
  // Expiry runs when a process starts.
  await installation.serve(['audit']);
  await eventually(async () => expect(await renewed()).toHaveLength(1));
});
