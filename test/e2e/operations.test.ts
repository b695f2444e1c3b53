import { readFileSync } from 'node:fs';
import { eventually, Receiver } from '@hookyard/testing';
import { INVOICE, kindsOf, useInstallation } from '../support/installation.js';

const at = useInstallation();

async function supportApi() {
  const { operator } = at.installation;
  return operator.withKey((await operator.post('/v1/keys', { name: 'Help desk', role: 'support' })).key);
}

describe('support', () => {
  test('"which deliveries got a 5xx in the last hour, across accounts?" is one call', async () => {
    const receiver = await Receiver.start((_, { path }) => Number(path.slice(1)));
    const [first, second] = [at.tenant, await at.installation.tenant()];
    for (const [tenant, status] of [
      [first, 500],
      [first, 404],
      [second, 503],
      [second, 200],
    ])
      await tenant.webhook(`${receiver.url}/${status}`);
    for (const tenant of [first, second]) await tenant.send('doc');
    const support = await supportApi();
    const hourAgo = new Date(Date.now() - 3_600_000).toISOString();
    const found = async (query) =>
      (await support.all(`/v1/log?${query}`, 1))
        .map(({ account, responseStatus }) => [account, responseStatus])
        .sort();
    await eventually(async () =>
      expect(await found(`responseStatus=5xx&from=${hourAgo}`)).toEqual([
        [first.id, 500],
        [second.id, 503],
      ]),
    );
    await eventually(async () =>
      expect(await found('kind=failed&error=http_status')).toEqual([[first.id, 404]]),
    );
    await eventually(async () =>
      expect(await found('responseStatus=200&document=doc')).toEqual([[second.id, 200]]),
    );
    expect(await found(`responseStatus=5xx&to=${hourAgo}`)).toEqual([]);
  });

  test('"a customer says order 4471 never came: why?" is one call', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start(() => 401);
    const webhook = await tenant.webhook(receiver.url, { name: 'ERP' });
    await tenant.send('scan-17', '{"order":4471,"customer":"Zo\\u00eb M\\u00fcller"}');
    await tenant.sendMany(300);
    await tenant.deliveries('failed', 301);
    const support = await supportApi();
    const [hit] = (await support.get('/v1/search?q=4471')).items.filter(({ id }) => id === 'scan-17');
    expect(hit).toMatchObject({
      kind: 'document',
      account: tenant.id,
      status: 'export_failed',
      detail: 'The endpoint answered 401 Unauthorized.',
      excerpt: expect.stringContaining('"order":4471'),
    });
    expect(hit.story[1].message).toContain('Attempt 1 to "ERP" failed. The endpoint answered 401');

    const search = async (q, limit = 1000) =>
      (await tenant.api.all(`/v1/search?q=${encodeURIComponent(q)}`, limit)).map(
        ({ kind, id }) => `${kind} ${id}`,
      );
    const { delivery } = hit.story[1];
    expect([await search('ZOË MÜLLER'), await search('SCAN-17'), await search(hit.story[0].event)]).toEqual(
      Array(3).fill(['document scan-17']),
    );
    expect([await search(delivery), await search('%')]).toEqual([[`delivery ${delivery}`], []]);
    expect(await search('"n":29', 3)).toEqual(
      [299, 298, 297, 296, 295, 294, 293, 292, 291, 290, 29].map((n) => `document doc-${n}`),
    );

    receiver.respond = () => 200;
    await support.post(`/v1/deliveries/${delivery}/resend`);
    await tenant.document('scan-17');
    for (const [method, path] of [
      ['GET', `webhooks/${webhook.id}/secret`],
      ['DELETE', `webhooks/${webhook.id}`],
      ['POST', 'events'],
    ]) {
      expect((await support.call(method, `/v1/${path}`)).status).toBe(403);
    }
    expect((await tenant.api.call('POST', '/v1/keys', { name: 'Mine', role: 'support' })).status).toBe(403);
  });

  test('a search also finds what was rejected', async () => {
    const record = JSON.stringify({
      account: at.tenant.id,
      mailbox: 'typo',
      document: 'x',
      data: { order: 'A-9913' },
    });
    await at.installation.kcat.produce('document.processed', [record]);
    await eventually(async () =>
      expect(await at.tenant.api.all('/v1/search?q=a-9913')).toMatchObject([
        { kind: 'rejection', status: 'unknown_mailbox', detail: expect.stringContaining('"typo"') },
      ]),
    );
  });

  test('stats give counts, success rate and latency per webhook', async () => {
    const receiver = await Receiver.start(
      (response, { body }) =>
        void setTimeout(() => response.writeHead(body === '{"n":0}' ? 500 : 200).end(), 50),
    );
    const webhook = await at.tenant.webhook(receiver.url, { retry: { delays: [0] } });
    await at.tenant.sendMany(4);
    await Promise.all([at.tenant.deliveries('succeeded', 3), at.tenant.deliveries('failed', 1)]);
    const [day, ...others] = await at.tenant.api.all('/v1/stats?interval=day');
    expect([day, others]).toMatchObject([
      {
        webhook: webhook.id,
        at: expect.stringContaining('T00:00:00.000Z'),
        attempts: 5,
        succeeded: 3,
        failed: 1,
        successRate: 0.6,
      },
      [],
    ]);
    expect(day.p50Ms).toBeGreaterThanOrEqual(49);
    expect(await at.tenant.api.all('/v1/stats?to=2026-01-01')).toEqual([]);
  });

  test('a history says who changed what and when, shows no secret, and outlives its webhook', async () => {
    const { tenant, installation } = at;
    const webhook = await tenant.webhook('https://example.com/?key=MARK1');
    const path = `/v1/webhooks/${webhook.id}`;
    await installation.operator.patch(path, { name: 'ERP', url: 'https://example.com/?key=MARK2' });
    await tenant.setActive(webhook, false);
    await tenant.api.post(`${path}/secret/rotate`);
    await tenant.api.delete(path);
    const history = await tenant.api.all(`${path}/history`, 2);
    expect(history).toMatchObject([
      { version: 5, change: 'deleted' },
      { change: 'secret_rotated', fields: {} },
      { change: 'paused', mailbox: 'invoices', by: expect.stringContaining('the key "Test"') },
      { change: 'changed', by: 'the operator', fields: { name: 'ERP', secrets: expect.any(String) } },
      { change: 'created', fields: { url: 'https://example.com/?key=***' } },
    ]);
    expect(JSON.stringify(history)).not.toMatch(/MARK|sealed|whsec/);
  });

  test('with no SMTP set, saving notify says so', async () => {
    const { body } = await at.tenant.api.call('PATCH', '/v1/mailboxes/invoices', {
      notify: { emails: ['ops@example.com'] },
    });
    expect(body).toMatchObject({
      status: 422,
      code: 'smtp_not_set',
      detail: expect.stringContaining('HOOKYARD_SMTP_URL'),
    });
  });
});

describe('automation services', () => {
  test('Zapier gets samples shaped like deliveries, subscribes, and unsubscribes by 410 and by DELETE', async () => {
    const { tenant } = at;
    const api = tenant.api.withKey(
      (await tenant.api.post('/v1/keys', { name: 'Zapier', role: 'webhooks' })).key,
    );
    const samples = async (query = '') =>
      (await api.call('GET', `/v1/previews/samples?mailbox=invoices${query}`)).text;
    expect(JSON.parse(await samples())).toMatchObject([{ number: '1001' }]);
    const receiver = await Receiver.start((_, __, count) => (count <= 2 ? 200 : 410));
    const { status, body: subscription } = await api.call('POST', '/v1/webhooks', {
      mailbox: 'invoices',
      url: receiver.url,
      category: 'zapier',
      ordered: true,
    });
    expect([status, subscription.category]).toEqual([201, 'zapier']);
    await tenant.send('a', INVOICE);
    await tenant.send('b', '{"n":2.0}');
    await receiver.received(2);
    expect(await samples()).toBe(`[${receiver.bodies.reverse().join(',')}]`);
    expect(JSON.parse(await samples('&trigger=table.processed')).map(({ sku }) => sku)).toEqual(['A', 'B']);
    await tenant.send('c');
    await eventually(async () =>
      expect((await api.get(`/v1/webhooks/${subscription.id}`)).disabled).toBe(true),
    );
    expect((await api.call('DELETE', `/v1/webhooks/${subscription.id}`)).status).toBe(204);
  });

  test('Make is paced under its limit, and its "Queue is full" is retried', async () => {
    const receiver = await Receiver.start((response, _, count) =>
      count <= 2 ? response.writeHead(400).end('Queue is full.') : 200,
    );
    const make = await at.tenant.webhook(receiver.url, { category: 'Make', retry: { delays: [0.5] } });
    const plain = await at.tenant.webhook(receiver.url, { retry: { delays: [0.5] } });
    await at.tenant.send('doc');
    expect([make.ratePerSecond, (await at.tenant.delivery(make, 'succeeded')).attempts.length]).toEqual([
      25, 2,
    ]);
    expect((await at.tenant.delivery(plain, 'failed')).attempts).toHaveLength(1);
  });

  test("Power Automate subscribes as the manual's connector says, and deletes the Location", async () => {
    const { tenant } = at;
    const receiver = await Receiver.start();
    const { basePath, paths } = JSON.parse(readFileSync('docs/power-automate.json', 'utf8'));
    const [path, { post }] = Object.entries(paths).find(([, item]) => item['x-ms-notification-content']);
    const fields = Object.entries(post.parameters[0].schema.properties).map(([name, field]) => [
      name,
      field['x-ms-notification-url'] ? receiver.url : field.default,
    ]);
    const { status, headers } = await tenant.api.call('POST', basePath + path, {
      ...Object.fromEntries(fields),
      mailbox: 'invoices',
    });
    expect(status).toBe(201);
    await tenant.send('doc');
    expect(kindsOf(await tenant.document('doc'))).toEqual(['received', 'delivered']);
    expect(
      (
        await fetch(headers.get('location'), {
          method: 'DELETE',
          headers: { authorization: `Bearer ${tenant.api.key}` },
        })
      ).status,
    ).toBe(204);
    expect(await tenant.api.all('/v1/webhooks')).toEqual([]);
  });
});
