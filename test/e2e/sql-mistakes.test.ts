import { eventually, Installation, Receiver, TestFlow } from '@hookyard/testing';
import { SETUP_MS } from '../support/installation.js';
import { query } from '../support/postgres.js';
import { shareServers } from '../support/servers/share.js';

// `useInstallation` would fail this file for the errors that it makes the program log.
let installation, tenant;
beforeAll(async () => {
  installation = new Installation(await shareServers());
  await installation.serve();
  tenant = await installation.tenant();
}, SETUP_MS);
afterAll(async () => {
  await Receiver.closeAll();
  await installation.destroy();
});

const readiness = async () => (await installation.operator.call('GET', '/readyz')).body;
const rename = (table, from, to) => query(installation, `alter table ${table} rename ${from} to ${to}`);
const errorsAbout = (column) =>
  installation.output
    .split('\n')
    .filter((line) => line.includes('"level":50'))
    .map((line) => JSON.parse(line))
    .filter(({ err }) => new RegExp(`^SqlMistake: .*column \\S*${column}.* does not exist`).test(err));

test('a renamed column fails requests and readiness, holds up a consumer and a worker, and loses nothing', async () => {
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  const flow = await TestFlow.create(tenant.api, [{ type: 'table', table: 'hooks', mode: 'append' }]);
  const columns = [
    // The renderer's consumer writes this one, a flow's run reads the next, and only a request uses the last.
    ['renderer.claims', 'digest'],
    ['flows.versions', 'steps'],
    ['registry.events', 'actor'],
  ];
  for (const [table, column] of columns) await rename(table, column, 'renamed');

  const { body } = await tenant.api.call('POST', '/v1/mailboxes', { id: 'another' });
  expect(body).toMatchObject({ status: 500, code: 'internal' });
  await tenant.sendMany(3);
  await flow.post('{"n":1}');
  const waits = { msg: 'A SQL statement failed. Its work waits until the cause is mended.' };
  await eventually(() => {
    expect(errorsAbout('actor')[0].incident).toBe(/err_\w+/.exec(body.detail)[0]);
    expect(errorsAbout('digest')[0]).toMatchObject({ ...waits, consumer: 'renderer' });
    expect(errorsAbout('steps')[0]).toMatchObject(waits);
  });
  expect(await readiness()).toMatchObject({
    status: 503,
    code: 'not_ready',
    detail: expect.stringMatching(/^A SQL statement does not fit the database/),
  });
  expect(receiver.requests).toEqual([]);

  for (const [table, column] of columns) await rename(table, 'renamed', column);
  await tenant.deliveries('succeeded', 3);
  await flow.runs('succeeded');
  await eventually(async () => expect(await readiness()).toEqual({ status: 'ready' }));
  expect(await installation.kcat.consume('event.rejected')).toEqual([]);
  expect(installation.output).not.toContain('Postgres is not available');
});

test('a mistake at the start ends the process with its cause and a remedy', async () => {
  await rename('registry.streams', 'published', 'renamed');
  await expect(installation.serve(['registry'])).rejects.toThrow(
    /does not fit the database: column "published" does not exist.*Undo any change/,
  );
});
