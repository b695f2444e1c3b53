// Runs the built program with its default settings on a new Kafka and Postgres. docs/performance.md has the method.
import { deepStrictEqual, ok } from 'node:assert';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { eventually, Installation } from '@hookyard/testing';
import { measureFlows } from './flows.js';
import { Load } from './load.js';
import { now } from './payload.js';
import { percentiles } from './percentiles.js';

const DEADLINE_MS = 180_000;
const WARM_UP = { events: 20_000 };
const WORKLOADS = [
  { name: 'one event a request, flat out', events: 40_000 },
  { name: 'batches of 100, flat out', events: 40_000, batch: 100, callers: 2 },
  { name: '100 a second', events: 1500, perSecond: 100 },
  { name: '500 a second', events: 7500, perSecond: 500 },
  { name: '1,000 a second', events: 15_000, perSecond: 1000 },
];

async function measure(workload, { load, receiver, tenant }) {
  const start = now();
  const due = await (workload.perSecond ? load.pace(workload) : load.flood(workload));
  receiver.send(workload.events);
  const [{ arrivals, faults }] = await once(receiver, 'message', {
    signal: AbortSignal.timeout(DEADLINE_MS),
  });
  deepStrictEqual(faults, { altered: 0, unsigned: 0, repeated: 0 });
  ok(
    arrivals.every(([n]) => due.has(n)),
    'An event came that this run did not send.',
  );
  await eventually(async () => {
    await tenant.api.get(`/v1/documents/invoices/doc-${[...due.keys()].at(-1)}`);
    deepStrictEqual((await tenant.api.get('/v1/documents?status=exporting&limit=1')).items, []);
  }, DEADLINE_MS);
  const rateUntil = (end) => Math.round(workload.events / ((end - start) / 1000));
  const logged = rateUntil(now());

  return {
    events: workload.events,
    'received/s': rateUntil(arrivals.at(-1)[1]),
    'logged/s': logged,
    ...percentiles(arrivals.map(([n, at]) => at - due.get(n))),
  };
}

const installation = await Installation.create({}, console.log);
const receiver = fork(new URL('receiver.js', import.meta.url));
// The servers are in process groups of their own, which a Ctrl-C does not reach.
process.on('SIGINT', () => installation.destroy().finally(() => process.exit(130)));
try {
  const [endpoint] = await once(receiver, 'message');
  await installation.serve();
  const tenant = await installation.tenant();
  await tenant.webhook(endpoint);
  const context = { load: new Load(installation.urlOf('ingestion'), tenant.api.key), receiver, tenant };
  console.log(`${cpus().length} cores (${cpus()[0].model}), Node ${process.version}. Warming up.`);
  await measure(WARM_UP, context);
  const results = {};
  for (const workload of WORKLOADS) results[workload.name] = await measure(workload, context);
  console.table(results);
  console.log('Every event arrived once, signed and byte for byte.');
  await context.load.close();
  console.table(await measureFlows(installation, tenant));
  console.log('Every hook made one row.');
} finally {
  receiver.kill();
  await installation.destroy();
}
