import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, Receiver, Relay } from '@hookyard/testing';
import { leaseMs, SHORT_LEASES } from '../support/lease.js';
import { useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';

let postgres;
const at = useInstallation(SHORT_LEASES, async (installation) => {
  const url = new URL(installation.env.DATABASE_URL);
  postgres = await Relay.start(Number(url.port));
  url.port = postgres.port;
  await installation.serve([], { DATABASE_URL: url.href });
});

test('with Postgres away for longer than a lease, events are accepted, and nothing that was answered is sent again', async () => {
  const { tenant } = at;
  const waiting = [];
  const receiver = await Receiver.start((_, __, count) =>
    count <= 10 ? new Promise((answer) => waiting.push(answer)) : 200,
  );
  const webhook = await tenant.webhook(receiver.url, { timeoutSeconds: 3, retry: { delays: [0] } });
  await tenant.sendMany(10);
  await receiver.received(10);
  const leasesEnd = Date.now() + leaseMs(at.installation.env, webhook);
  postgres.cut();
  // This outcome is then stuck by itself, and asks for a claim as soon as it is settled.
  waiting.shift()(500);
  expect((await tenant.api.call('GET', '/v1/documents')).body).toMatchObject({
    status: 503,
    code: 'unavailable',
  });
  await sleep(200);
  for (const answer of waiting) answer(200);
  await tenant.send('during');
  await sleep(leasesEnd - Date.now() + 500);
  postgres.mend();
  await tenant.deliveries('succeeded', 11);
  expect([receiver.requests.length, new Set(receiver.ids).size]).toEqual([12, 11]);
}, 120_000);

test('requests that get their rows only after an outage, when their leases have run out, are not sent again', async () => {
  const { tenant } = at;
  const waiting = [];
  const receiver = await Receiver.start(() => new Promise((answer) => waiting.push(answer)));
  const webhook = await tenant.webhook(receiver.url, { timeoutSeconds: 3 });
  await tenant.sendMany(10);
  await receiver.received(10);
  const leasesEnd = Date.now() + leaseMs(at.installation.env, webhook);
  postgres.cut();
  // A request that has been open for a second is due a row, which cannot be written now.
  await sleep(1500);
  for (const answer of waiting) answer(200);
  await sleep(leasesEnd - Date.now() + 500);
  postgres.mend();
  await tenant.deliveries('succeeded', 10);
  await eventually(async () =>
    expect(await query(at.installation, 'select from delivery.queue')).toEqual([]),
  );
  expect(receiver.requests).toHaveLength(10);
}, 120_000);
