// What a crash or a handover does to work that waits its turn, and what a run that takes the process down does to the next start.
import { eventually, Receiver, TestFlow } from '@hookyard/testing';
import { BUSY_ACCOUNTS, HONEST_TRANSFORM } from '../support/busy-accounts.js';
import { documentsOf } from '../support/gate.js';
import { SHORT_SESSION, useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';
import { APPEND } from '../support/tables.js';

const running = {};
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=512' };
const at = useInstallation(SHORT_SESSION, async (installation) => {
  [running.renderer, running.flows] = await Promise.all([
    installation.serve(['renderer']),
    installation.serve(['flows'], SMALL_HEAP),
    installation.serve(['ingestion', 'registry', 'delivery', 'audit']),
  ]);
});

test('events that were set aside arrive once and in order, through a kill, a handover and a stop', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url, { transform: HONEST_TRANSFORM, ordered: true });
  await tenant.sendMany(600);
  await eventually(async () => expect((await tenant.api.all('/v1/queues'))[0].unrendered).toBeGreaterThan(0));
  await running.renderer.stop('SIGKILL');
  expect(receiver.requests.length).toBeLessThan(600);
  // These are behind the others in Kafka, and must not overtake them.
  for (let n = 600; n < 605; n++) await tenant.send(`doc-${n}`, `{"n":${n}}`);
  const first = await installation.serve(['renderer']);
  running.renderer = await installation.serve(['renderer']);
  await first.stop('SIGTERM');

  await tenant.deliveries('succeeded', 605, 180_000);
  expect(documentsOf(receiver)).toEqual(Array.from({ length: 605 }, (_, n) => `doc-${n}`));
  await eventually(async () => {
    expect(await tenant.api.all('/v1/documents?status=exporting')).toEqual([]);
    expect(await tenant.api.all('/v1/queues')).toMatchObject([{ depth: 0 }]);
  });
}, 300_000);

test('six flows that each expand a hook to 100,000 rows all succeed in a heap of 512 MiB', async () => {
  await (
    await BUSY_ACCOUNTS.expand.prepare({ tenant: at.tenant })
  )();
  expect(running.flows.output).not.toMatch(/out of memory/i);
}, 300_000);

test('a run that was in hand at three crashes fails, its flow goes on, and a stop is no crash', async () => {
  const { tenant, installation } = at;
  const flow = await TestFlow.create(tenant.api, [
    { type: 'expand', column: 'list' },
    { type: 'compute', column: 'x', expression: HONEST_TRANSFORM },
    APPEND,
  ]);
  const { body: large } = await flow.post({ list: Array(100_000).fill(0) });
  await flow.post({ list: [0] });
  const marksAre = (count) =>
    eventually(
      async () =>
        expect(await query(installation, 'select marks from flows.runs where id = $1', [large.id])).toEqual([
          { marks: count },
        ]),
      60_000,
    );
  await marksAre(1);
  await running.flows.stop('SIGTERM');
  await marksAre(0);
  for (const crashes of [1, 2, 3]) {
    const doomed = await installation.serve(['flows'], SMALL_HEAP);
    await marksAre(crashes);
    await doomed.stop('SIGKILL');
  }
  running.flows = await installation.serve(['flows'], SMALL_HEAP);
  const [failed] = await flow.runs('failed', 'succeeded');
  expect(failed.error.detail).toContain('Hookyard went down three times during this run');
}, 300_000);
