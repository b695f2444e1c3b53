import { eventually, Receiver, TestFlow } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';
import { dump, query } from '../support/postgres.js';
import { startHookyard, stopAll } from '../support/processes.js';
import { APPEND } from '../support/tables.js';

const at = useInstallation();
afterEach(stopAll);

const ZAP_PATH = '/hooks/catch/1234567/b3x9kq2/';
const ZAP_PARTS = /1234567|b3x9kq2/;

const portalLink = async () =>
  at.tenant.api.withKey((await at.tenant.api.post('/v1/portal-links', {})).url.split('#key=')[1]);

async function secretiveWebhook() {
  const [first, second] = [await Receiver.start(), await Receiver.start()];
  const url = `${first.url.replace('//', '//me:password@')}/in?key=query`;
  const webhook = await at.tenant.webhook(url, { name: 'ERP', headers: { 'X-Key': 'header' } });
  return { webhook, first, second, moved: webhook.url.replace(`:${first.port}`, `:${second.port}`) };
}

/** The answers of every route that takes a change to a webhook. */
async function answersTo(api, { id }, patch) {
  const answers = [
    await api.call('POST', '/v1/previews', { webhook: id, draft: patch }),
    await api.call('POST', `/v1/webhooks/${id}/differences`, patch),
    await api.call('PATCH', `/v1/webhooks/${id}`, patch),
  ];
  return answers.map(({ status, body }) => body.code ?? status);
}

async function expectSecretsAt(receiver, { id }) {
  await at.tenant.api.post(`/v1/webhooks/${id}/test`);
  expect(await receiver.received()).toMatchObject([
    { path: '/in?key=query', headers: { authorization: `Basic ${btoa('me:password')}`, 'x-key': 'header' } },
  ]);
}

test('every route refuses text beside a mask, and takes back what was read', async () => {
  const { api } = at.tenant;
  const { webhook, first } = await secretiveWebhook();
  for (const patch of [
    { url: `${webhook.url}-v2` },
    { headers: { 'X-Key': 'Bearer ***' } },
    { token: '***1' },
  ]) {
    expect(await answersTo(api, webhook, patch)).toEqual(['invalid', 'invalid', 'invalid']);
    expect(
      (await api.call('POST', '/v1/webhooks', { mailbox: 'invoices', url: first.url, ...patch })).status,
    ).toBe(422);
  }
  const { url, headers, token } = await api.get(`/v1/webhooks/${webhook.id}`);
  expect(await answersTo(api, webhook, { url, headers, token })).toEqual([200, 200, 200]);
  await expectSecretsAt(first, webhook);
});

test('stored secrets follow a webhook to a new host only if an admin says so', async () => {
  const { api } = at.tenant;
  const { webhook, second, moved } = await secretiveWebhook();
  const link = await portalLink();
  for (const [caller, patch, answer] of [
    [link, { url: moved }, 'secret_required'],
    [link, { url: second.url }, 'secret_required'],
    [link, { url: moved, keepSecrets: true }, 'forbidden'],
    [api, { url: moved }, 'secret_required'],
    [api, { url: moved, keepSecrets: true }, 200],
  ]) {
    expect((await api.get(`/v1/webhooks/${webhook.id}`)).url).toBe(webhook.url);
    expect(await answersTo(caller, webhook, patch)).toEqual([answer, answer, answer]);
  }
  await expectSecretsAt(second, webhook);
});

test("apply keeps masked secrets, moves them only with an admin's keepSecrets, and needs no access to flows", async () => {
  const { tenant, installation } = at;
  const { webhook, second, moved } = await secretiveWebhook();
  const apply = ({ key }, url, more = '') =>
    startHookyard(['apply', '-'], {
      env: { HOOKYARD_URL: installation.urlOf('all'), HOOKYARD_KEY: key },
      input: `webhooks:\n  - { name: ERP, mailbox: invoices, url: "${url}", headers: { X-Key: "***" }${more} }`,
    }).ended;
  const [same, refused] = await Promise.all([
    apply(await portalLink(), webhook.url),
    apply(tenant.api, moved),
  ]);
  expect(same).toMatchObject({ code: 0, stdout: expect.stringContaining('Nothing to change') });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('type the header X-Key again') });
  expect(await apply(tenant.api, moved, ', keepSecrets: true')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Changed webhook "ERP": url.'),
  });
  await expectSecretsAt(second, webhook);
});

test("a default portal link reads none of the account's flows, hooks, tables and keys", async () => {
  const flow = await TestFlow.create(at.tenant.api, [APPEND]);
  const link = await portalLink();
  for (const path of [flow.path, `${flow.path}/runs`, '/v1/tables', '/v1/tables/t/export', '/v1/keys'])
    expect([path, (await link.call('GET', path)).status]).toEqual([path, 403]);
});

describe('a URL that is the credential', () => {
  /** One webhook is sent a document and echoes its path, and one is paused. Neither has a name. */
  async function sendToZaps() {
    const { tenant } = at;
    const receiver = await Receiver.start((response, { path }) => {
      response.writeHead(301, { location: `https://hooks.zapier.com${path}` }).end(`Moved: ${path}`);
    });
    const sent = await tenant.webhook(receiver.url + ZAP_PATH);
    const paused = await tenant.webhook(`https://hooks.zapier.com${ZAP_PATH}`, { held: true });
    await tenant.setActive(paused, false);
    await tenant.send('doc');
    await tenant.document('doc', 'export_failed');
    return { receiver, sent, paused, delivery: await tenant.delivery(sent, 'failed') };
  }

  async function readAbout({ sent, paused, delivery }) {
    const paths = [
      'webhooks',
      'documents',
      'documents/invoices/doc',
      'deliveries',
      'log',
      'search?q=doc',
      'queues',
    ];
    paths.push(`deliveries/${delivery.id}`, `search?q=${delivery.id}`);
    paths.push(...[sent, paused].map(({ id }) => `webhooks/${id}/history`));
    return JSON.stringify(await Promise.all(paths.map((path) => at.tenant.api.get(`/v1/${path}`))));
  }

  test('is sent whole, and its path is in no answer and no table', async () => {
    const made = await sendToZaps();
    expect([made.receiver.requests[0].path, made.paused.url]).toEqual([
      ZAP_PATH,
      'https://hooks.zapier.com/***',
    ]);
    expect(await readAbout(made)).not.toMatch(ZAP_PARTS);
    expect(await dump(at.installation)).not.toMatch(ZAP_PARTS);
  });

  test('is masked in the webhooks, histories and log entries that were stored with it', async () => {
    const { installation } = at;
    const { api } = at.tenant;
    const made = await sendToZaps();
    await api.delete(`/v1/webhooks/${made.paused.id}`);
    await installation.programs.at(-1).stop();
    // Version 0.1.0 stored the path wherever its mask now stands.
    for (const [table, column, type] of [
      ['registry.streams', 'state', 'json'],
      ['registry.events', 'event', 'json'],
      ['audit.deliveries', 'label', 'text'],
      ['audit.deliveries', 'detail', 'text'],
      ['audit.deliveries', 'reply', 'text'],
      ['audit.entries', 'facts', 'text'],
    ])
      await query(
        installation,
        `update ${table} set ${column} = replace(${column}::text, '/***', '${ZAP_PATH}')::${type}`,
      );
    await installation.serve();
    expect(await readAbout(made)).not.toMatch(ZAP_PARTS);
    const registry = await query(
      installation,
      'select state::text, event::text from registry.streams join registry.events on stream = seq',
    );
    expect(JSON.stringify(registry)).not.toMatch(ZAP_PARTS);

    const path = `/v1/webhooks/${made.sent.id}`;
    await api.patch(path, { url: (await api.get(path)).url });
    await api.post(`${path}/test`);
    await eventually(() =>
      expect(made.receiver.requests.map((request) => request.path)).toEqual([ZAP_PATH, ZAP_PATH]),
    );
  });
});
