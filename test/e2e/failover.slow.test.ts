import { eventually, Installation, Receiver, TestFlow } from '@hookyard/testing';
import { dumpedText } from '../support/backup.js';
import { runCommand, runDoctor } from '../support/command.js';
import { kindsOf, RESOLVER, SETUP_MS } from '../support/installation.js';
import { metricsOf } from '../support/metrics.js';
import { Group } from '../support/offsets.js';
import { shareServers } from '../support/servers/share.js';
import { ManagedPostgres } from '../support/standby.js';
import { APPEND, rowsOf } from '../support/tables.js';

jest.setTimeout(SETUP_MS);

let postgres, installation, program, tenant;

const start = async () => (program = await installation.serve());
const readiness = async () => (await installation.operator.call('GET', '/readyz')).status;
const untilReady = () => eventually(async () => expect(await readiness()).toBe(200), 60_000);
const caughtUp = (output) => Array.from(output.matchAll(/"(\w+) has caught up/g), ([, name]) => name).sort();

async function untilCommitted() {
  for (const service of ['renderer', 'delivery', 'audit', 'flows'])
    await eventually(async () => expect(await new Group(installation.env, service).lag()).toBe(0));
}

beforeAll(async () => {
  postgres = await ManagedPostgres.start();
  installation = new Installation(await shareServers(), {
    DATABASE_URL: postgres.url,
    NODE_OPTIONS: RESOLVER,
    HOOKYARD_KAFKA_PARTITIONS: '2',
  });
  await start();
});
beforeEach(async () => {
  await untilReady();
  tenant = await installation.tenant();
});
afterEach(() => Receiver.closeAll());
afterAll(async () => {
  await installation.destroy();
  await postgres.stop();
  expect(installation.output).not.toMatch(/"level":[56]0/);
});

test.each([
  ['runs on', () => postgres.failOver()],
  ['runs on, and the old primary is only demoted', () => postgres.failOver({ demote: true })],
  [
    'is stopped',
    async () => {
      await program.stop('SIGTERM');
      await postgres.failOver();
      await start();
    },
  ],
])(
  'a standby that lags is promoted while Hookyard %s: nothing is lost, and nothing that ended is repeated',
  async (_, failOver) => {
    const { api } = tenant;
    let status = 503;
    const [healthy, flaky] = [await Receiver.start(), await Receiver.start(() => status)];
    await tenant.webhook(healthy.url);
    const flow = await TestFlow.create(api, [APPEND]);
    await flow.post({ n: 1 });
    await tenant.send('erased', '{"who":"ERASEME"}');
    await Promise.all([tenant.document('erased'), flow.runs('succeeded')]);
    await postgres.addStandby();
    postgres.lag();

    await api.delete('/v1/documents/invoices/erased');
    const retried = await tenant.webhook(flaky.url, {
      ordered: true,
      retry: { delays: Array(20).fill(1.5) },
    });
    const names = ['a', 'b', 'c', 'd', 'e'];
    for (const name of names) await tenant.send(name, `{"name":"${name}"}`, { id: name });
    await flow.post({ n: 2 });
    await Promise.all([
      tenant.deliveries('succeeded', 5),
      tenant.deliveries('retrying', 1),
      flow.runs('succeeded', 'succeeded'),
    ]);
    await untilCommitted();
    const printed = installation.output.length;

    await failOver();
    await eventually(() =>
      expect(caughtUp(installation.output.slice(printed))).toEqual([
        'audit',
        'delivery',
        'flows',
        'registry',
        'renderer',
      ]),
    );
    await untilReady();
    const failures = flaky.requests.length;
    status = 200;
    await tenant.deliveries('succeeded', 10);
    const bodies = names.map((name) => `{"name":"${name}"}`);
    expect([...new Set(flaky.bodies.slice(failures))]).toEqual(bodies);
    expect(healthy.bodies.slice(1).sort()).toEqual(bodies);

    await flow.post({ n: 3 });
    await flow.runs('succeeded', 'succeeded', 'succeeded');
    expect(await rowsOf({ installation, tenant })).toEqual(['{"n":1}', '{"n":2}', '{"n":3}']);
    await eventually(async () => expect(await dumpedText(installation)).not.toContain('ERASEME'));
    expect((await api.patch(`/v1/webhooks/${retried.id}`, { name: 'Renamed' })).name).toBe('Renamed');
    await tenant.send('e', '{"name":"e"}', { id: 'e' });
    await eventually(async () => expect(kindsOf(await tenant.document('e'))).toContain('repeat'));
    expect(healthy.requests).toHaveLength(6);
    expect(await metricsOf(installation, 'delivery')).toMatch(
      /^hookyard_database_catch_ups_total\{service="delivery"\} [12]$/m,
    );
  },
);

test('a retry that succeeded while the standby lagged is not sent again, though no event came meanwhile', async () => {
  let status = 503;
  const receiver = await Receiver.start(() => status);
  const webhook = await tenant.webhook(receiver.url, { retry: { delays: Array(20).fill(1.5) } });
  await tenant.send('doc');
  await tenant.delivery(webhook, 'retrying');
  await postgres.addStandby();
  postgres.lag();
  status = 200;
  await tenant.delivery(webhook, 'succeeded');
  await untilCommitted();
  const [sent, printed] = [receiver.requests.length, installation.output.length];
  const group = new Group(installation.env, 'delivery');
  await eventually(async () => {
    const [{ serials }] = await postgres.standby.query(
      'select sum(serial)::int as serials from delivery.checkpoints',
    );
    expect(await group.serials()).toBeGreaterThan(serials);
  });

  await postgres.failOver();
  await eventually(() => expect(caughtUp(installation.output.slice(printed))).toContain('delivery'));
  await untilReady();
  await tenant.send('next');
  await tenant.deliveries('succeeded', 2);
  expect(await postgres.primary.query('select id from delivery.queue')).toEqual([]);
  expect(receiver.requests).toHaveLength(sent + 1);
});

test('a standby that lacks nothing is promoted, and nobody catches up', async () => {
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  await tenant.send('before');
  await tenant.document('before');
  await postgres.addStandby();
  await untilCommitted();
  await postgres.untilReplicated();
  const printed = installation.output.length;

  await postgres.failOver({ demote: true });
  await tenant.send('after');
  await tenant.document('after');
  expect([receiver.requests.length, caughtUp(installation.output.slice(printed))]).toEqual([2, []]);
});

test('through a read-only spell it is not ready and says why, and afterwards it leaves the read-only connections', async () => {
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  await untilReady();

  await postgres.readOnlySpell(async () => {
    await tenant.send('doc');
    await program.printed(/cannot execute \w+ in a read-only transaction/);
    expect(await readiness()).toBe(503);
    expect((await runDoctor(installation.env)).faults).toEqual([
      ['problem', 'postgres', expect.stringMatching(/^It takes no writes\./)],
    ]);
    expect(await runCommand(['serve', 'registry'], installation.env)).toEqual({
      code: 1,
      output: expect.stringMatching(/it takes no writes.*Point DATABASE_URL at the primary/),
    });
    await eventually(async () => expect(await tenant.api.all('/v1/webhooks')).toHaveLength(1));
  });
  await tenant.document('doc');
  await untilReady();
  expect(receiver.requests).toHaveLength(1);
});
