import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { check } from './check.js';
import { EmbeddedRig } from './embedded-rig.js';
import { Ledger } from './ledger.js';
import { SERVICES, SplitRig } from './split-rig.js';
import { Trial } from './trial.js';

const LOAD = { seed: 1, perSecond: 80 };
const PATIENCE_MS = 900_000;

async function endure(trial, rounds) {
  for (const faults of rounds) await trial.round(...faults);
  const { broken, errors, events } = await trial.verdict();
  expect({ broken, errors }).toEqual({ broken: {}, errors: [] });
  expect(events).toBeGreaterThan(500);
}

test(
  'two of each service: a rolling restart repeats and refuses nothing, and no fault breaks a promise',
  () =>
    Trial.run(new SplitRig(), LOAD, async (trial) => {
      const { rig, ledger } = trial;
      for (const copy of [0, 1]) {
        const instances = SERVICES.map((service) => rig.of(service)[copy].process);
        expect(await Promise.all(instances.map((instance) => instance.restart('SIGTERM')))).toEqual(
          SERVICES.map(() => 0),
        );
        await trial.recovered();
      }
      const succeeded = ledger.arrivals.filter(({ status }) => status === 200);
      expect([ledger.refusals, succeeded.length]).toEqual([[], ledger.delivered.size]);
      expect((await rig.json('GET', '/v1/log?error=interrupted')).items).toEqual([]);

      await endure(trial, [
        SERVICES.map((service) => `kill ${service}`),
        ['freeze delivery', 'stall Postgres'],
        ['kill Kafka', 'kill Postgres'],
        ['cut Kafka', 'cut Postgres'],
        ['stall Kafka'],
        ['join and leave'],
      ]);
    }),
  PATIENCE_MS,
);

test(
  'three brokers lose a leader',
  () =>
    Trial.run(new SplitRig({ brokers: 3, layout: [SERVICES] }), LOAD, (trial) =>
      endure(trial, [['stop a leader'], ['kill a leader']]),
    ),
  PATIENCE_MS,
);

test(
  'the whole embedded installation is killed',
  () => Trial.run(new EmbeddedRig(), LOAD, (trial) => endure(trial, [['kill everything']])),
  PATIENCE_MS,
);

test(
  'the checker catches a build that commits offsets before its write',
  () => {
    const env = { NODE_OPTIONS: `--import ${JSON.stringify(resolve('test/faults/early-commit.js'))}` };
    const rig = new SplitRig({ layout: [SERVICES], copies: 1, env });
    return Trial.run(rig, LOAD, async (trial) => {
      const [{ process: hookyard }] = rig.instances;
      const acknowledged = trial.ledger.acknowledged.size;
      rig.postgresRelay.cut();
      while (trial.ledger.acknowledged.size < acknowledged + 200) await sleep(50);
      await hookyard.restart('SIGKILL');
      rig.postgresRelay.mend();
      await hookyard.ready();
      // What comes after the crash is delivered, so what is still missing then was skipped.
      const { name } = trial.ledger.offer('http');
      await rig.json('POST', '/v1/events', {
        type: 'document.processed',
        mailbox: 'a',
        document: name,
        data: {},
      });
      while (!trial.ledger.delivered.has(name)) await sleep(50);
      expect((await trial.verdict(5000)).broken.lost.length).toBeGreaterThan(50);
    });
  },
  PATIENCE_MS,
);

test.each([
  ['lost', (ledger) => ledger.acknowledge([ledger.offer('hook')])],
  ['altered', ({ arrivals }) => (arrivals[0].body = JSON.stringify(JSON.parse(arrivals[0].body)))],
  ['unsigned', ({ arrivals }) => (arrivals[0].signed = false)],
  ['underAnotherId', ({ arrivals }) => arrivals.push({ ...arrivals[0], id: 'other' })],
  ['outOfOrder', (ledger) => (ledger.delivered = new Set([...ledger.delivered].reverse()))],
  ['outOfOrder', (_, { rows }) => rows.reverse()],
  ['writtenTwice', (_, { rows }) => rows.push(rows.at(-1))],
  ['misreported', (_, { deliveries }) => (deliveries[0].status = 'pending')],
])('the checker finds what is %s, and nothing else', (promise, spoil) => {
  const ledger = new Ledger();
  const [events, hooks] = ['ordered', 'hook'].map((stream) => [ledger.offer(stream), ledger.offer(stream)]);
  ledger.acknowledge([...events, ...hooks]);
  for (const { name, data } of events)
    ledger.arrive({ name, id: name, body: data, signed: true, status: 200 });
  const said = {
    deliveries: events.map(({ name }) => ({ id: name, document: name, status: 'succeeded' })),
    documents: events.map(({ name }) => ({ id: name, status: 'processed', sent: 1 })),
    rows: hooks.map(({ data }) => data.replace(', ', ',')),
    mailboxes: [],
  };
  const broken = () =>
    Object.entries(check(ledger, said)).flatMap(([name, found]) => (found.length > 0 ? [name] : []));
  expect(broken()).toEqual([]);
  spoil(ledger, said);
  expect(broken()).toEqual([promise]);
});
