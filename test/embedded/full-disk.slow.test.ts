import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { DataFolder, startServers } from '@hookyard/embedded';
import { Api, eventually, freePort, HOOKYARD, Program, Receiver, SmallDisk } from '@hookyard/testing';
import { runCommand, runDoctor } from '../support/command.js';
import { SETUP_MS } from '../support/installation.js';
import { query } from '../support/postgres.js';

const RECOVERY_MS = 120_000;
const obstacle = SmallDisk.obstacle();
if (obstacle) console.warn(`The tests of a full disk are skipped. ${obstacle}`);

// The tests share one data folder, which the first one makes.
(obstacle ? describe.skip : describe)('on a disk that fills', () => {
  let disk, folder, env, api, program, full;

  beforeAll(async () => {
    disk = SmallDisk.mount(400);
    folder = join(disk.path, 'data');
    env = { HOOKYARD_DATA_DIR: folder, HOOKYARD_PORT: String(await freePort()) };
    full = `The disk that holds ${folder} is full (0 MiB free). Free at least 64 MiB, but delete nothing in that folder.`;
  });
  afterEach(async () => {
    await disk.free();
    await Promise.all([program?.stop(), Receiver.closeAll()]);
  }, SETUP_MS);
  afterAll(() => disk.unmount());

  const send = (document) =>
    api.call('POST', '/v1/events', {
      type: 'document.processed',
      mailbox: 'invoices',
      id: document,
      document,
      data: { document, text: 'x'.repeat(20_000) },
    });
  const sendUntilAccepted = (document) =>
    eventually(async () => expect((await send(document)).status).toBe(202), RECOVERY_MS);
  const expectDoctorToNameIt = async () =>
    expect(await runDoctor(env)).toMatchObject({
      code: 1,
      all: [['problem', 'disk', `${full} The other checks need that room too.`]],
    });

  test(
    'a start waits for room, servers that die of the disk come back, and nothing accepted is lost',
    async () => {
      await disk.fill();
      program = new Program([HOOKYARD, 'serve', '--local'], env);
      await program.printed(/by itself\.\n/);
      expect(program.output).toBe(`${full} Hookyard then goes on by itself.\n`);
      await disk.free();
      const url = await program.ready();
      api = new Api(() => url, readFileSync(join(folder, 'demo.key'), 'utf8').trim());
      const receiver = await Receiver.start();
      const { id } = await api.post('/v1/webhooks', { mailbox: 'invoices', url: receiver.url, held: true });
      const accepted = ['before-1', 'before-2', 'before-3'];
      for (const document of accepted) await sendUntilAccepted(document);
      const since = program.output.length;

      await disk.fill();
      let offered = 0;
      await eventually(async () => {
        const document = `during-${offered++}`;
        const { status } = await send(document);
        if (status === 202) accepted.push(document);
        expect(status).toBe(503);
      });
      // Postgres dies only when its write-ahead log needs a new file, which so few events do not bring about.
      await disk.fill();
      process.kill(parseInt(readFileSync(join(folder, 'postgres.pid'), 'utf8')), 'SIGQUIT');
      await eventually(() => {
        const printed = program.output.slice(since);
        expect(printed).toContain(`The disk that holds ${folder} is full (`);
        for (const server of ['Kafka', 'Postgres'])
          expect(printed).toMatch(
            new RegExp(`^${server} stopped \\(.*\\), because the disk that holds .* is full\\.`, 'm'),
          );
      });
      await disk.fill();
      await expectDoctorToNameIt();

      await disk.free();
      await sendUntilAccepted('after');
      await eventually(() => api.patch(`/v1/webhooks/${id}`, { held: false }), RECOVERY_MS);
      await eventually(() => {
        const delivered = receiver.bodies.map((body) => JSON.parse(body).document);
        expect([...accepted, 'after'].filter((document) => !delivered.includes(document))).toEqual([]);
      }, RECOVERY_MS);
      expect(program.output.slice(since)).toContain(`The disk that holds ${folder} has room again`);
      expect(program.output).not.toMatch(/"level":[56]0|^\s+at /m);
      expect((await runDoctor(env)).all[0]).toEqual([
        'warning',
        'disk',
        expect.stringMatching(/has \d+ MiB free\./),
      ]);
    },
    SETUP_MS,
  );

  test('while Hookyard is stopped, the doctor and the other commands name the disk', async () => {
    await disk.fill();

    await expectDoctorToNameIt();
    expect(await runCommand(['rebuild', 'audit'], env)).toEqual({ code: 1, output: full });
  });

  test("the doctor names the full disk of a user's own Postgres", async () => {
    const own = await DataFolder.open(join(disk.path, 'own'));
    const postgres = await startServers({ folder: own, postgres: true, kafka: false, report() {} });
    try {
      await query({ env: { DATABASE_URL: postgres.databaseUrl } }, 'select');
      await disk.fill();
      const { faults } = await runDoctor({
        DATABASE_URL: postgres.databaseUrl,
        KAFKA_BROKERS: `127.0.0.1:${await freePort()}`,
      });
      expect(faults[0]).toEqual([
        'problem',
        'postgres',
        expect.stringMatching(/its disk is full .* Give it more space\./),
      ]);
    } finally {
      await disk.free();
      await postgres.stop();
      await own.close();
      rmSync(own.path, { recursive: true });
    }
  });

  test(
    'several processes outlast a log file that is on the full disk, and write to it again',
    async () => {
      const log = join(disk.path, 'hookyard.log');
      const more = { ...env, HOOKYARD_PROCESSES: '2', LOG: log };
      program = new Program(
        ['-c', 'exec "$0" "$1" serve >>"$LOG" 2>&1', process.execPath, HOOKYARD],
        more,
        'sh',
      );
      await eventually(() => expect(readFileSync(log, 'utf8')).toContain('is ready at'), RECOVERY_MS);
      // The file now ends with a whole block, so its next line needs space.
      truncateSync(log, 2 ** 16);

      await disk.fill();
      let offered = 0;
      await eventually(async () => expect((await send(`unlogged-${offered++}`)).status).toBe(503));
      await disk.free();

      await sendUntilAccepted('logged');
      await eventually(() => expect(readFileSync(log, 'utf8')).toContain('Kafka is running again.'));
      expect(await program.stop()).toBe(0);
    },
    SETUP_MS,
  );
});
