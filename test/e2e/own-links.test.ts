// The services run apart, and the public URL leads to delivery's own port, as localhost:8080 does in its container.
import { readFileSync } from 'node:fs';
import { freePort, TestFlow } from '@hookyard/testing';
import { parse } from 'yaml';
import { INVOICE, useInstallation } from '../support/installation.js';
import { APPEND } from '../support/tables.js';

let ingestion;

const at = useInstallation({ HOOKYARD_ALLOW_TARGETS: '' }, async (installation) => {
  const [port, ingestionPort, noProxy] = [await freePort(), await freePort(), await freePort()];
  ingestion = `127.0.0.1:${ingestionPort}`;
  const env = {
    // A proxy in front would take this prefix off, so ingestion does not know it.
    HOOKYARD_PUBLIC_URL: `http://localhost:${port}/yard`,
    HOOKYARD_INGESTION_URL: `http://${ingestion}`,
    HOOKYARD_EGRESS_PROXY: `http://127.0.0.1:${noProxy}`,
  };
  await Promise.all([
    installation.serve(['ingestion'], { ...env, HOOKYARD_PORT: String(ingestionPort) }),
    installation.serve(['delivery'], { ...env, HOOKYARD_PORT: String(port) }),
    installation.serve(['registry', 'renderer', 'audit', 'flows'], env),
  ]);
});

test('Compose tells its services where ingestion is', () => {
  const { services } = parse(readFileSync('docker-compose.yml', 'utf8'), { merge: true });

  expect(services.delivery.environment.HOOKYARD_INGESTION_URL).toBe(
    `http://ingestion:${services.ingestion.environment.HOOKYARD_PORT}`,
  );
});

test.each(['localhost', '127.0.0.1'])(
  "a webhook to its account's link at %s reaches the flow, and so does its test",
  async (host) => {
    const { tenant } = at;
    const flow = await TestFlow.create(tenant.api, [APPEND]);
    const url = `${flow.url.replace('localhost', host)}?invoice={number}`;
    const webhook = await tenant.webhook(url);

    await tenant.send('inv-1', INVOICE);
    await tenant.delivery(webhook, 'succeeded');
    const { requests } = await tenant.api.post('/v1/previews', { webhook: webhook.id });
    await tenant.api.post(`/v1/webhooks/${webhook.id}/test`, {});

    expect(requests.map((request) => new URL(request.url).origin)).toEqual([new URL(url).origin]);
    for (const { id } of await flow.runs('succeeded', 'succeeded')) {
      const { body, query, headers } = (await flow.run(id)).request;
      expect([body, query, headers.host]).toEqual([INVOICE, { invoice: '1001' }, ingestion]);
    }
  },
);

test("another account's link, and any other path, stay blocked", async () => {
  const { tenant, installation } = at;
  const own = await TestFlow.create(tenant.api);
  const other = await TestFlow.create((await installation.tenant()).api);

  for (const url of [other.url, `${own.url}/more`, own.url.replace('/yard', '')]) {
    const { body } = await tenant.api.call('POST', '/v1/webhooks', { mailbox: 'invoices', url });
    expect([url, body.code]).toEqual([url, 'target_blocked']);
  }
});

test('a process whose links would lead to a service that it does not run says so', async () => {
  const program = await at.installation.serve(['notifier']);

  expect(program.output).toContain(
    `lead to ${await program.ready()}, which does not run console. Set HOOKYARD_PUBLIC_URL`,
  );
});
