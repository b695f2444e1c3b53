import { eventually, Receiver } from '@hookyard/testing';
import fc from 'fast-check';
import { SHORT_SESSION, useInstallation } from '../support/installation.js';

let senders;
const at = useInstallation(SHORT_SESSION, async (installation) => {
  [, ...senders] = await Promise.all([
    installation.serve(['ingestion', 'registry', 'renderer', 'audit']),
    installation.serve(['delivery']),
    installation.serve(['delivery']),
  ]);
});

const numbersOf = (requests) => requests.map(({ body }) => JSON.parse(body).n);
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

test('5,000 ordered events, with a tenth of attempts failing and a kill midway, first arrive in order', async () => {
  const fails = fc.sample(fc.noBias(fc.nat(9)), { seed: 1, numRuns: 10_000 });
  const accepted = [];
  const receiver = await Receiver.start((_, request, count) =>
    fails[count] === 0 ? 500 : (accepted.push(request), 200),
  );
  await at.tenant.webhook(receiver.url, { ordered: true, retry: { delays: Array(20).fill(0.005) } });
  await at.tenant.sendMany(5000);
  await receiver.received(2500, 120_000);
  await Promise.all(senders.map((sender) => sender.stop('SIGKILL')));
  senders = [await at.installation.serve(['delivery'])];
  await eventually(() => expect(numbersOf(accepted.slice(-1))).toEqual([4999]), 120_000);
  expect([...new Set(numbersOf(receiver.requests))]).toEqual(upTo(5000));
  expect([...new Set(numbersOf(accepted))]).toEqual(upTo(5000));
  expect(accepted.length).toBeLessThanOrEqual(5001);
  expect(receiver.requests.length).toBeGreaterThan(5400);
}, 300_000);
