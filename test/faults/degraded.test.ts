import { execFileSync } from 'node:child_process';
import { eventually } from '@hookyard/testing';
import { SERVICES, SplitRig } from './split-rig.js';
import { Trial } from './trial.js';

const megabytesOf = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

async function acceptsWithoutPostgres({ rig, ledger }, how) {
  const counts = () => ['http', 'batch', 'hook'].map((stream) => ledger.of(stream).length);
  rig.postgresRelay[how]();
  const before = counts();
  await eventually(() =>
    counts().forEach((count, index) => expect(count).toBeGreaterThan(before[index] + 10)),
  );
  if (how === 'cut') expect((await rig.call('GET', '/readyz')).status).toBe(503);
  rig.postgresRelay.mend();
}

/** 200 callers, each of whom sends 256 KB again as soon as it is refused. */
async function refusesWithoutKafka({ rig, producers }, how) {
  const event = JSON.stringify({ type: 'order.paid', mailbox: 'a', data: 'x'.repeat(256_000) });
  const flood = async (ms) => {
    const answers = [];
    const until = Date.now() + ms;
    const caller = async (_, n) => {
      for (let sentAt = Date.now(); sentAt < until; sentAt = Date.now()) {
        const { status } = await rig.call('POST', n % 2 ? '/v1/events' : producers.link, event);
        answers.push({ status, ms: Date.now() - sentAt });
      }
    };
    await Promise.all(Array.from({ length: 200 }, caller));
    return answers;
  };
  const { pid } = rig.instances[0].process.program;
  rig.cluster.relays[0][how]();
  await eventually(async () => expect((await rig.call('GET', '/readyz')).status).toBe(503));
  const first = await flood(4000);
  const megabytes = megabytesOf(pid);
  const answers = [...first, ...(await flood(8000))];
  expect(megabytesOf(pid) - megabytes).toBeLessThan(100);
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([503]));
  expect(Math.max(...answers.map(({ ms }) => ms))).toBeLessThan(7000);
  rig.cluster.relays[0].mend();
}

test(
  'without Postgres events and hooks are accepted; without Kafka callers get 503 in seconds, in flat memory',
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
