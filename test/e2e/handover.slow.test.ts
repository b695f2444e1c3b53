// What a crash, a handover or a lost commit does to deliveries that go out straight from Kafka, with no row in Postgres.
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, Receiver } from '@hookyard/testing';
import { documentsOf, startGate } from '../support/gate.js';
import { SHORT_SESSION, useInstallation } from '../support/installation.js';
import { Group } from '../support/offsets.js';

const running = {};
const at = useInstallation(SHORT_SESSION, async (installation) => {
  [running.delivery, running.renderer] = await Promise.all([
    installation.serve(['delivery']),
    installation.serve(['renderer']),
    installation.serve(['ingestion', 'registry', 'audit']),
  ]);
});

const start = async (service) => (running[service] = await at.installation.serve([service]));
const caughtUp = (service) =>
  eventually(async () => expect(await new Group(at.installation.env, service).lag()).toBe(0));

test.each([
  ['between a send and its commit', () => {}],
  ['straight after the commit', () => caughtUp('delivery')],
])('a kill %s loses nothing, whether it was answered, open or waiting', async (_, moment) => {
  const { tenant } = at;
  // Twenty are answered. The kill comes when the next four are open, and the rest wait.
  const gate = await startGate((count) => count > 20);
  await tenant.webhook(gate.receiver.url, { maxConcurrency: 4, retry: { delays: [] } });
  await tenant.sendMany(60);
  await gate.receiver.received(24);
  await moment();
  await running.delivery.stop('SIGKILL');
  const unanswered = gate.receiver.ids.slice(20);
  gate.open();
  await start('delivery');

  const idOf = new Map((await tenant.deliveries('succeeded', 60)).map(({ document, id }) => [document, id]));
  const { ids } = gate.receiver;
  expect(ids).toEqual(documentsOf(gate.receiver).map((document) => idOf.get(document)));
  expect(new Set(ids).size).toBe(60);
  expect(ids.slice(24)).toEqual(expect.arrayContaining(unanswered));
});

test("instances that join and leave with requests open repeat nothing, and keep each webhook's concurrency", async () => {
  const { tenant } = at;
  const WEBHOOKS = 12;
  const open = new Map();
  let most = 0;
  const receiver = await Receiver.start(async (_, { path }) => {
    open.set(path, (open.get(path) ?? 0) + 1);
    most = Math.max(most, open.get(path));
    // This is too short for a request to get a row by its age.
    await sleep(700);
    open.set(path, open.get(path) - 1);
    return 200;
  });
  for (let n = 0; n < WEBHOOKS; n++) await tenant.webhook(`${receiver.url}/${n}`, { maxConcurrency: 2 });

  // Each webhook always has two requests open, and one or two deliveries waiting.
  let [events, feeding] = [0, true];
  const fed = (async () => {
    while (feeding) {
      await Promise.all([0, 1].map(() => tenant.send(`doc-${events++}`)));
      await receiver.received((events - 1) * WEBHOOKS, 60_000);
    }
  })();
  const someMore = () => receiver.received((events + 2) * WEBHOOKS, 60_000);
  await someMore();
  const first = running.delivery;
  await start('delivery');
  await someMore();
  expect(await first.stop('SIGTERM')).toBe(0);
  await someMore();
  feeding = false;
  await fed;

  await tenant.deliveries('succeeded', events * WEBHOOKS);
  expect([receiver.requests.length, new Set(receiver.ids).size, most]).toEqual([
    events * WEBHOOKS,
    events * WEBHOOKS,
    2,
  ]);
  expect(await tenant.api.all('/v1/log?error=interrupted')).toEqual([]);
});

test.each(['delivery', 'renderer'])(
  "nothing is sent again when the %s group's offsets are set back",
  async (service) => {
    const { tenant, installation } = at;
    const receiver = await Receiver.start((_, { path }) => Number(path.slice(1)));
    for (const status of [200, 400, 503])
      await tenant.webhook(`${receiver.url}/${status}`, { retry: { delays: [3600] } });
    await tenant.webhook(`${receiver.url}/200`, { ordered: true });
    const outcomes = (events) =>
      Promise.all([
        tenant.deliveries('succeeded', 2 * events),
        tenant.deliveries('failed', events),
        tenant.deliveries('retrying', events),
      ]);
    await tenant.sendMany(20);
    await outcomes(20);

    await running[service].stop('SIGTERM');
    const group = new Group(installation.env, service);
    await group.setBack();
    expect(await group.lag()).toBeGreaterThanOrEqual(20);
    await start(service);
    // This event stands behind all that is read again, in each partition that matters.
    await tenant.send('last');
    await outcomes(21);
    await caughtUp('delivery');
    expect([receiver.requests.length, new Set(receiver.ids).size]).toEqual([84, 84]);
  },
);
