import { eventually, Receiver } from '@hookyard/testing';
import { Webhook } from 'standardwebhooks';
import { INVOICE, kindsOf, useInstallation } from '../support/installation.js';
import { withProducer } from '../support/kafka.js';

const SERVICES = ['ingestion', 'registry', 'renderer', 'delivery', 'audit'];

// Each process has its own view of the registry here, so these races are real ones.
const at = useInstallation({}, (installation) =>
  Promise.all(SERVICES.map((service) => installation.runAlone(service))),
);

test('five processes do the main job, and each answers only for itself', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start((_, __, count) => (count === 1 ? 503 : 200));
  const webhook = await tenant.webhook(`${receiver.url}/{number}`, { retry: { delays: [0.1] } });
  await tenant.send('inv-1001', INVOICE);
  expect(kindsOf(await tenant.document('inv-1001'))).toEqual(['received', 'attempt_failed', 'delivered']);
  await tenant.api.post('/v1/documents/invoices/inv-1001/reprocess');
  for (const { path, body, headers } of await receiver.received(3)) {
    expect([path, body]).toEqual(['/1001', INVOICE]);
    expect(() => new Webhook(webhook.secret).verify(body, headers)).not.toThrow();
  }
  const statuses = (path) =>
    Promise.all(SERVICES.map(async (service) => (await fetch(installation.urlOf(service) + path)).status));
  expect(await statuses('/readyz')).toEqual([200, 200, 200, 200, 200]);
  expect(await statuses('/v1/documents')).toEqual([404, 404, 404, 404, 401]);
});

test.each(['HTTP', 'Kafka'])(
  'a change that was answered is in force for an event over %s, in 200 rounds of create and pause',
  async (way) => {
    const { tenant } = at;
    const receiver = await Receiver.start();
    const webhooks = [];
    await withProducer(at.installation, async (produce) => {
      const send = (document) =>
        way === 'HTTP'
          ? tenant.send(document)
          : produce('document.processed', { account: tenant.id, mailbox: 'invoices', document, data: {} });
      for (let round = 0; round < 200; round++) {
        const webhook = await tenant.webhook(`${receiver.url}/${round}`);
        await send(`created-${round}`);
        // A pause would hold this round's delivery if it were still waiting.
        await receiver.received(round + 1);
        await tenant.setActive(webhook, false);
        await send(`paused-${round}`);
        // The next round's webhook would be in force for this event if it were still waiting.
        await tenant.document(`paused-${round}`);
        webhooks.push(webhook.id);
      }
    });
    const got = receiver.requests.map(({ path, headers }) => [path, headers['hookyard-document']]);
    expect(got).toEqual(webhooks.map((_, round) => [`/${round}`, `created-${round}`]));
    expect(await tenant.api.all('/v1/deliveries')).toHaveLength(200);
  },
  180_000,
);

test('a new key and a new mailbox work at once in another process, and a revoked key stops within a second', async () => {
  const { tenant } = at;
  for (let round = 0; round < 20; round++) {
    const { id, key } = await tenant.api.post('/v1/keys', { name: 'Producer', role: 'publish' });
    await tenant.api.post('/v1/mailboxes', { id: round });
    const send = () =>
      tenant.api.withKey(key).call('POST', '/v1/events', { type: 'order.paid', mailbox: round, data: null });
    expect((await send()).status).toBe(202);
    await tenant.api.delete(`/v1/keys/${id}`);
    await eventually(async () => expect((await send()).status).toBe(401), 1000);
  }
});
