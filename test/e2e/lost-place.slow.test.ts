import { eventually, Receiver } from '@hookyard/testing';
import { runDoctor } from '../support/command.js';
import { useInstallation } from '../support/installation.js';
import { metricsOf } from '../support/metrics.js';
import { Group, trim } from '../support/offsets.js';
import { query } from '../support/postgres.js';

let renderer;

const context = useInstallation({ HOOKYARD_KAFKA_PARTITIONS: '1' }, async (installation) => {
  [renderer] = await Promise.all([
    installation.serve(['renderer']),
    installation.serve(['ingestion', 'registry', 'delivery', 'audit', 'flows']),
  ]);
});
context.expectedErrors.push(/Kafka removed \d+ records of document\.processed before renderer had read them/);

const startRenderer = async () => (renderer = await context.installation.serve(['renderer']));
const numbersOf = ({ bodies }) => bodies.map((body) => JSON.parse(body).n).sort((a, b) => a - b);

async function lostRecords() {
  const text = await metricsOf(context.installation, 'renderer');
  return Number(
    /^hookyard_lost_records\{group="renderer",topic="document\.processed"\} (\d+)/m.exec(text)[1],
  );
}

test('a service whose offsets have expired goes on where it was, and sends no old event to a newer webhook', async () => {
  const { installation, tenant } = context;
  const [older, newer] = [await Receiver.start(), await Receiver.start()];
  await tenant.webhook(older.url);
  await tenant.send('old', '{"n":1}');
  await tenant.document('old');
  await renderer.stop('SIGTERM');
  await tenant.webhook(newer.url);
  await tenant.send('waiting', '{"n":2}');
  await new Group(installation.env, 'renderer').expire();

  await startRenderer();
  await tenant.send('new', '{"n":3}');
  await tenant.deliveries('succeeded', 5);
  expect([numbersOf(older), numbersOf(newer), await lostRecords()]).toEqual([[1, 2, 3], [2, 3], 0]);
});

test.each([
  ['its offsets', 25, () => undefined],
  ['only its checkpoints', 50, () => new Group(context.installation.env, 'renderer').expire()],
])(
  'records that are removed before a service with %s has read them are counted everywhere',
  async (_, total, more) => {
    const { installation, tenant } = context;
    const lossesOf = async () =>
      (await runDoctor(installation.env)).faults.filter(([, , text]) => /removed/.test(text));
    const receiver = await Receiver.start();
    await tenant.webhook(receiver.url);
    await renderer.stop('SIGTERM');
    await tenant.sendMany(40);
    await trim(installation.env, 'document.processed', 15);
    await more();
    const problem = (records) => [
      'problem',
      'consumers',
      expect.stringContaining(
        `Kafka removed ${records} records of document.processed before renderer had read them.`,
      ),
    ];
    expect((await lossesOf())[0]).toEqual(problem(25));

    await startRenderer();
    await tenant.deliveries('succeeded', 15);
    expect(numbersOf(receiver)).toEqual(Array.from({ length: 15 }, (_, n) => 25 + n));
    expect(renderer.output.match(/"level":50.*"records":25.*Kafka removed 25 records/g)).toHaveLength(1);
    expect([await lostRecords(), await lossesOf()]).toEqual([total, [problem(total)]]);
  },
);

test('records that are removed under a running service are counted too', async () => {
  const { installation, tenant } = context;
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  await query(installation, 'delete from renderer.losses');
  process.kill(renderer.pid, 'SIGSTOP');
  try {
    // The fetch that was under way is answered with the first of these.
    await tenant.send('first', '{"n":-1}');
    await tenant.sendMany(10);
    await trim(installation.env, 'document.processed', 3);
  } finally {
    process.kill(renderer.pid, 'SIGCONT');
  }
  await eventually(async () => {
    expect(numbersOf(receiver).slice(-3)).toEqual([7, 8, 9]);
    // The first may have been rendered after its data was removed, and is then a failed delivery.
    expect([7, 8]).toContain(await lostRecords());
  });
});

test('a replay that is asked for while the renderer is behind waits for the events that were accepted before it', async () => {
  const { tenant } = context;
  const receiver = await Receiver.start();
  const webhook = await tenant.webhook(receiver.url);
  await renderer.stop('SIGTERM');
  await tenant.send('late');
  const { id } = await tenant.api.post('/v1/replays', {
    webhook: webhook.id,
    which: 'all',
    from: '2020-01-01',
  });

  await startRenderer();
  await eventually(async () =>
    expect(await tenant.api.get(`/v1/replays/${id}`)).toMatchObject({ status: 'completed', done: 1 }),
  );
  await receiver.received(2);
});
