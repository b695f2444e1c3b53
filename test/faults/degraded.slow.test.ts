import { execFileSync } from 'node:child_process';
import { eventually } from '@hookyard/testing';
import { flood } from './flood.js';
import { SERVICES, SplitRig } from './split-rig.js';
import { Trial } from './trial.js';

const megabytesOf = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

async function acceptsWithoutPostgres({ rig, ledger }, how) {
  const counts = () => ['http', 'batch', 'hook'].map((stream) => ledger.of(stream).length);
  rig.postgres.relay[how]();
  const before = counts();
  await eventually(() =>
    counts().forEach((count, index) => expect(count).toBeGreaterThan(before[index] + 10)),
  );
  if (how === 'cut') expect((await rig.call('GET', '/readyz')).status).toBe(503);
  rig.postgres.relay.mend();
}

async function refusesWithoutKafka({ rig, producers }, how) {
  const { pid } = rig.instances[0].process.program;
  rig.cluster.relays[0][how]();
  await eventually(async () => expect((await rig.call('GET', '/readyz')).status).toBe(503));
  const first = await flood(rig, producers.link, 4000);
  const megabytes = megabytesOf(pid);
  const answers = [...first, ...(await flood(rig, producers.link, 8000))];
  expect(megabytesOf(pid) - megabytes).toBeLessThan(100);
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([503]));
  rig.cluster.relays[0].mend();
}

test(
  'without Postgres events and hooks are accepted; without Kafka callers get 503, in flat memory',
  () =>
    Trial.run(new SplitRig({ layout: [SERVICES], copies: 1 }), { seed: 1, perSecond: 80 }, async (trial) => {
      for (const degraded of [acceptsWithoutPostgres, refusesWithoutKafka]) {
        for (const how of ['cut', 'stall']) {
          await degraded(trial, how);
          await trial.recovered();
        }
      }
      const { broken, errors } = await trial.verdict();
      expect({ broken, errors }).toEqual({ broken: {}, errors: [] });
    }),
  400_000,
);
