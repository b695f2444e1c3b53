import { exec, execFileSync } from 'node:child_process';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  Api,
  eventually,
  HOOKYARD,
  Installation,
  Program,
  Receiver,
  temporaryFolder,
} from '@hookyard/testing';
import { runCommand, runDoctor } from '../support/command.js';
import { INVOICE, RESOLVER, SETUP_MS } from '../support/installation.js';
import { shareServers } from '../support/servers/share.js';

/** Settings for some other broker, which a shell may still hold. */
const STRAY = { KAFKA_TLS: 'true', KAFKA_TLS_CA_FILE: 'no-such.pem', KAFKA_SASL_USERNAME: 'someone' };

let parent, folder, program;

async function start(args = [], more = {}) {
  const env = { HOOKYARD_DATA_DIR: folder, NODE_OPTIONS: RESOLVER, ...STRAY, ...more };
  program = new Program([HOOKYARD, 'serve', ...args], env);
  const url = await program.ready();
  return new Api(() => url, readFileSync(join(folder, 'demo.key'), 'utf8').trim());
}

const serverPids = () =>
  ['postgres.pid', 'kafka.pid'].map((name) =>
    Number(/\d+/.exec(readFileSync(join(folder, name), 'utf8'))[0]),
  );
const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

beforeAll(async () => {
  parent = await temporaryFolder();
  folder = join(parent, "Zoë's data");
});
afterAll(async () => {
  await Promise.all([program.stop(), Receiver.closeAll()]);
  rmSync(parent, { recursive: true });
});

test(
  'a first start shows the job, Ctrl-C stops everything, and a second start finds its data',
  async () => {
    let api = await start();
    expect(program.output).toContain(`The sample receiver got a webhook with a valid signature: ${INVOICE}`);
    expect(program.output).toMatch(
      /The story of inv-1001 \(processed\):\n.*Queued for "Sample receiver"\.\n.*Delivered to "Sample receiver"/,
    );
    expect(program.output).toContain('npx hookyard serve --local');
    const [, token] = /^ {2}http:\S+\/#key=(\S+)$/m.exec(program.output);
    expect(await api.withKey(token).get('/v1/keys/self')).toMatchObject({ account: 'demo', role: 'admin' });
    for (const name of ['operator.key', 'encryption.key', 'demo.key']) {
      expect(program.output).toContain(join(folder, name));
      expect(program.output).not.toContain(readFileSync(join(folder, name), 'utf8').trim());
      expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
    }

    const [send, read] = program.output.match(/curl .*/g);
    const paste = async (line) => JSON.parse((await promisify(exec)(line)).stdout);
    expect(await paste(send)).toEqual({ id: expect.stringMatching(/^evt_/) });
    await eventually(async () =>
      expect(await paste(read)).toMatchObject({ id: 'inv-1002', status: 'processed', sent: 1 }),
    );

    const [listTopics] = program.output.match(/kcat .*/);
    expect((await promisify(exec)(listTopics)).stdout).toContain('topic "document.processed"');
    const password = readFileSync(join(folder, 'kafka.password'), 'utf8').trim();
    expect(program.output + execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' })).not.toContain(
      password,
    );
    for (const name of ['kafka.conf', 'kafka.password', 'kafka/server.properties', 'addresses.json'])
      expect([name, statSync(join(folder, name)).mode & 0o777]).toEqual([name, 0o600]);

    // The sample's route is its own: neither loopback nor its name is open to another webhook.
    for (const url of ['http://127.0.0.1:3000/', 'http://localhost:3000/']) {
      expect((await api.call('POST', '/v1/webhooks', { mailbox: 'invoices', url })).body.code).toBe(
        'target_blocked',
      );
    }
    const [sample] = await api.all('/v1/webhooks');
    const copy = await api.post('/v1/webhooks', {
      mailbox: 'invoices',
      url: sample.url,
      retry: { delays: [] },
    });
    await api.post('/v1/documents/invoices/inv-1001/reprocess');
    await eventually(async () =>
      expect(await api.all(`/v1/deliveries?webhook=${copy.id}`)).toMatchObject([
        { status: 'failed', error: 'dns' },
      ]),
    );

    const pids = serverPids();
    expect(pids.map(isAlive)).toEqual([true, true]);
    expect(await program.stop('SIGINT')).toBe(0);
    expect(pids.map(isAlive)).toEqual([false, false]);

    // With two processes, the sample's receiver and the sender that must find it are in different ones.
    api = await start(['--local'], { HOOKYARD_PROCESSES: '2' });
    expect(program.output).not.toContain('Sending a sample invoice');
    expect((await api.all('/v1/documents')).map(({ id }) => id)).toEqual(['inv-1002', 'inv-1001']);
    const receiver = await Receiver.start();
    await api.patch(`/v1/webhooks/${copy.id}`, { url: `http://localhost:${receiver.port}/` });
    await api.post('/v1/documents/invoices/inv-1001/reprocess');
    expect((await receiver.received())[0].body).toBe(INVOICE);
    await eventually(() => expect(program.output).toContain('The sample receiver got a webhook'));

    // Other commands find the running broker's password, whatever their own settings say.
    const env = { ...STRAY, HOOKYARD_DATA_DIR: folder, HOOKYARD_KAFKA_OPEN: 'true' };
    const { code, all } = await runDoctor(env);
    expect([code, all[0][1]]).toEqual([0, 'disk']);
    expect(await runCommand(['rebuild', 'audit'], env)).toEqual({
      code: 0,
      output: expect.stringContaining('The log is rebuilt.'),
    });
  },
  SETUP_MS,
);

test("the sample never runs on the user's servers", async () => {
  const installation = new Installation(await shareServers());
  try {
    await installation.serve();
    expect(await installation.operator.all('/v1/accounts')).toEqual([]);
  } finally {
    await installation.destroy();
  }
});
