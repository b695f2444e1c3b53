// When a delivery gets a row in Postgres, which it has not for its first second. Most tests act as soon as the endpoint has its first request,
// so that the other deliveries are only in memory. On a machine too slow for that they have rows, and the same must hold.
import { randomBytes } from 'node:crypto';
import { eventually, Receiver } from '@hookyard/testing';
import { documentsOf, startGate } from '../support/gate.js';
import { useInstallation } from '../support/installation.js';
import { Group } from '../support/offsets.js';
import { dump, query } from '../support/postgres.js';

// With one partition, every webhook's records stand behind every other's.
const at = useInstallation({ HOOKYARD_KAFKA_PARTITIONS: '1' });

const documents = (...numbers) => numbers.map((n) => `doc-${n}`);

/** Leaves the request for doc-0 open, with doc-1 to doc-3 waiting behind it. */
async function oneOpenAndThreeWaiting() {
  const gate = await startGate();
  const webhook = await at.tenant.webhook(gate.receiver.url, { maxConcurrency: 1, retry: { delays: [0] } });
  await at.tenant.sendMany(4);
  await gate.receiver.received();
  return { gate, webhook, sent: () => documentsOf(gate.receiver) };
}

async function cancel(document) {
  const { api } = at.tenant;
  await eventually(async () => {
    const [{ id }] = await api.all(`/v1/deliveries?document=${document}`);
    await api.post(`/v1/deliveries/${id}/cancel`);
  });
}

test('a hold stops those that wait, and a release sends each once, in order', async () => {
  const { tenant } = at;
  const { gate, webhook, sent } = await oneOpenAndThreeWaiting();
  await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { held: true });
  gate.open();
  await Promise.all([tenant.deliveries('held', 3), tenant.deliveries('succeeded', 1)]);
  expect(sent()).toEqual(documents(0));
  await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { held: false });
  await tenant.deliveries('succeeded', 4);
  expect(sent()).toEqual(documents(0, 1, 2, 3));
});

test('a cancel takes out one that waits, and keeps one that is open from being retried', async () => {
  const { tenant } = at;
  const { gate, sent } = await oneOpenAndThreeWaiting();
  await cancel('doc-0');
  await cancel('doc-2');
  await tenant.deliveries('cancelled', 1);
  gate.open(503);
  const [cancelled] = await Promise.all([
    tenant.deliveries('cancelled', 2),
    tenant.deliveries('succeeded', 2),
  ]);
  expect(cancelled.map(({ document }) => document).sort()).toEqual(documents(0, 2));
  expect(sent()).toEqual(documents(0, 1, 3));
});

test("a webhook's deletion cancels those that wait, and the open one ends as it will", async () => {
  const { tenant } = at;
  const { gate, webhook, sent } = await oneOpenAndThreeWaiting();
  await tenant.api.delete(`/v1/webhooks/${webhook.id}`);
  gate.open();
  await Promise.all([tenant.deliveries('cancelled', 3), tenant.deliveries('succeeded', 1)]);
  expect(sent()).toEqual(documents(0));
});

test('an erased delivery is neither sent nor retried, and leaves nothing in Postgres', async () => {
  const { tenant, installation } = at;
  const gate = await startGate();
  await tenant.webhook(gate.receiver.url, { maxConcurrency: 1, retry: { delays: [0] } });
  const erased = ['open', 'waiting'];
  const events = [...erased, 'kept'].map((document) => ({
    type: 'document.processed',
    mailbox: 'invoices',
    document,
    data: { note: `the text of ${document}` },
  }));
  await tenant.api.post('/v1/events/batch', events);
  await gate.receiver.received();
  await Promise.all(erased.map((document) => tenant.api.delete(`/v1/documents/invoices/${document}`)));
  gate.open(503);
  await tenant.document('kept');
  await eventually(async () => {
    expect(await new Group(installation.env, 'delivery').lag()).toBe(0);
    expect(await dump(installation)).not.toMatch(/the text of (open|waiting)/);
  });
  expect(documentsOf(gate.receiver)).toEqual(['open', 'kept']);
  expect(await tenant.api.all('/v1/deliveries')).toMatchObject([{ document: 'kept' }]);
});

test('an endpoint that turns slow in the middle of a batch holds up no other, and no commit, and loses nothing', async () => {
  const { tenant, installation } = at;
  const [slow, healthy] = [await startGate((count) => count > 50), await Receiver.start()];
  await tenant.webhook(slow.receiver.url, { maxConcurrency: 8 });
  await tenant.webhook(healthy.url);
  await tenant.sendMany(200);
  await Promise.all([slow.receiver.received(58), healthy.received(200)]);
  await tenant.send('later');
  await healthy.received(201);
  await eventually(async () => expect(await new Group(installation.env, 'delivery').lag()).toBe(0));
  // What lies behind the committed offset, and has not been answered, is in Postgres.
  await eventually(async () =>
    expect(await query(installation, 'select from delivery.queue')).toHaveLength(151),
  );
  expect([slow.receiver.requests.length, slow.most]).toEqual([58, 8]);

  slow.open();
  const deliveries = await tenant.deliveries('succeeded', 402);
  expect([...slow.receiver.ids, ...healthy.ids].sort()).toEqual(deliveries.map(({ id }) => id).sort());
});

test('one large event to many held webhooks is stored once, until it is sent or erased', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start();
  const webhooks = [];
  for (let n = 0; n < 10; n++) webhooks.push(await tenant.webhook(receiver.url, { held: true }));
  const dataOf = (document) => JSON.stringify({ document, text: randomBytes(150_000).toString('base64') });
  const [kept, erased] = ['kept', 'erased'].map(dataOf);
  const storedBytes = async () => {
    const [{ bytes }] = await query(
      installation,
      `select coalesce(sum(octet_length(body)), 0)::int as bytes
       from (select body from delivery.queue union all select bytes from delivery.bodies) stored`,
    );
    return bytes;
  };
  await tenant.send('kept', kept);
  await tenant.send('erased', erased);
  await tenant.deliveries('held', 20);
  expect(await storedBytes()).toBe(kept.length + erased.length);

  await tenant.api.delete('/v1/documents/invoices/erased');
  await eventually(async () => expect(await storedBytes()).toBe(kept.length));
  for (const { id } of webhooks) await tenant.api.patch(`/v1/webhooks/${id}`, { held: false });
  await eventually(async () => expect(await storedBytes()).toBe(0));
  expect(receiver.bodies.map((body) => body === kept)).toEqual(Array(10).fill(true));
});
