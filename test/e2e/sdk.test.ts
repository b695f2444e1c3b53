import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { ExactJson, Hookyard } from '@hookyard/sdk';
import { eventually, freePort, listening, Receiver, temporaryFolder, TestFlow } from '@hookyard/testing';
import { SETUP_MS, useInstallation } from '../support/installation.js';
import { start, stopAll } from '../support/processes.js';

const at = useInstallation();
const url = () => at.installation.urlOf('all');
const client = (options = {}) => new Hookyard({ url: url(), key: at.tenant.api.key, ...options });
const invoice = { type: 'document.processed', mailbox: 'invoices' };
afterEach(stopAll);

test('the committed OpenAPI document is the one that is served. If not, run: npm run generate', async () => {
  const served = await at.tenant.api.get('/openapi.json');
  expect(JSON.parse(readFileSync('libs/sdk/openapi.json', 'utf8'))).toEqual(served);
  expect(at.installation.output).not.toMatch(/preview mode/i);
});

test('an event whose answer is lost is sent again, and delivered once', async () => {
  const receiver = await Receiver.start();
  await at.tenant.webhook(receiver.url);
  let calls = 0;
  const lossy = async (...args) => {
    const response = await fetch(...args);
    if (++calls % 2 === 1) throw new TypeError('fetch failed');
    return response;
  };
  await client({ fetch: lossy }).send({ ...invoice, document: 'one', data: { n: 1 } });
  await client({ fetch: lossy }).sendBatch([{ ...invoice, document: 'two', data: { n: 2 } }]);
  for (const id of ['one', 'two']) {
    await eventually(async () => {
      const { story } = await at.tenant.document(id);
      expect(story.map(({ kind }) => kind).sort()).toEqual(['delivered', 'received', 'repeat']);
    });
  }
  expect([calls, receiver.bodies.sort()]).toEqual([4, ['{"n":1}', '{"n":2}']]);
});

test('data, filters, steps and rows keep their digits, under any id', async () => {
  const api = client();
  const id = 'a/b?c#d %2F é';
  const data = '{"2":1.10,"1":12345678901234567890,"data":"}\\"]"}';
  await api.send({ ...invoice, document: id, data: new ExactJson(data) });
  const path = { mailbox: 'invoices', id };
  expect((await eventually(() => api.get('/v1/documents/{mailbox}/{id}', { path }))).data.text).toBe(data);

  const filter = { field: 'id', op: 'eq', value: 12345678901234567890n };
  const spelled = '{"field":"id","op":"eq","value":12345678901234567890}';
  const webhook = await api.post('/v1/webhooks', {
    body: { mailbox: 'invoices', url: (await Receiver.start()).url, filter },
  });
  expect(webhook.filter.text).toBe(spelled);
  expect((await api.patch('/v1/webhooks/{id}', { path: webhook, body: { filter: null } })).filter).toBeNull();
  expect(await api.delete('/v1/webhooks/{id}', { path: webhook })).toBeUndefined();

  const flow = await TestFlow.create(at.tenant.api, [{ type: 'table', table: 'rows', mode: 'append' }]);
  await flow.post('[{"n":1.10},{"n":2.20},{"n":1e400}]');
  await flow.runs('succeeded');
  const rows = [];
  for await (const row of api.list('/v1/tables/{id}/rows', { path: { id: 'rows' }, query: { limit: 2 } }))
    rows.push(row.text);
  expect(rows).toEqual(['{"n":1.10}', '{"n":2.20}', '{"n":1e400}']);
  const download = await api.download('/v1/tables/{id}/export', {
    path: { id: 'rows' },
    query: { format: 'ndjson' },
  });
  expect(await download.text()).toBe(`${rows.join('\n')}\n`);
});

describe('the packed SDK, in an empty project', () => {
  const manual = readFileSync('docs/sdk.md', 'utf8');
  const blocks = (language) =>
    [...manual.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);
  const NAMES = ['send', 'read', 'kafka', 'verify', 'nest', 'generated'];
  let folder, installed, exported;

  const run = (command, args, env = {}) =>
    promisify(execFile)(command, args, { cwd: folder, env: { ...process.env, ...env } }).catch((error) => {
      throw new Error(error.message + error.stdout);
    });
  const example = (name, env = {}) =>
    start(process.execPath, [`${name}.js`], {
      cwd: folder,
      env: { HOOKYARD_URL: url(), HOOKYARD_KEY: at.tenant.api.key, ...env },
    });

  beforeAll(async () => {
    folder = await temporaryFolder();
    writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
    // Its dependency is packed too, so that no registry is asked.
    const packed = await run('npm', [
      'pack',
      '--ignore-scripts',
      resolve('libs/sdk'),
      resolve('node_modules/jsonc-parser'),
    ]);
    await run('npm', [
      'install',
      '--offline',
      '--no-audit',
      '--cache=cache',
      ...packed.stdout.trim().split('\n'),
    ]);
    installed = readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'));
    exported = (
      await run(process.execPath, [
        '-e',
        "import('@hookyard/sdk').then((sdk) => console.log(Object.keys(sdk).join()))",
      ])
    ).stdout;

    mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
    for (const name of ['@nestjs', '@types', 'kafkajs', 'openapi-fetch', '.bin/openapi-typescript'])
      symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
    await run('sh', ['-c', blocks('sh')[0]], { HOOKYARD_URL: url(), npm_config_offline: 'true' });
    expect(blocks('ts')).toHaveLength(NAMES.length);
    blocks('ts').forEach((text, index) => writeFileSync(join(folder, `${NAMES[index]}.ts`), text));
    writeFileSync(
      join(folder, 'wrong.ts'),
      `import { Hookyard } from '@hookyard/sdk';
      const api = new Hookyard({ url: '', key: '' });
      for await (const row of api.list('/v1/tables/{id}/rows', { path: { id: '' } })) row.text.length;
      // @ts-expect-error no such path
      await api.get('/v1/hooks');
      // @ts-expect-error no id
      await api.get('/v1/webhooks/{id}');
      // @ts-expect-error no such status
      api.list('/v1/documents', { query: { status: 'done' } });
      // @ts-expect-error no type
      await api.send({ data: {} });
      // @ts-expect-error no such field
      (await api.get('/v1/keys/self')).secret;`,
    );
    const compilerOptions = {
      strict: true,
      module: 'nodenext',
      target: 'es2023',
      types: ['node'],
      skipLibCheck: true,
      experimentalDecorators: true,
      emitDecoratorMetadata: true,
    };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['*.ts'] }));
    await run(resolve('node_modules/.bin/tsc'), []);
  }, SETUP_MS);
  afterAll(() => rmSync(folder, { recursive: true }));

  test('brings one dependency, and loads without Nest', () => {
    expect(installed).toEqual(['@hookyard', 'jsonc-parser']);
    expect(readdirSync(join(folder, 'node_modules/@hookyard'))).toEqual(['sdk']);
    expect(exported).toBe(
      'ExactJson,Hookyard,HookyardError,VerificationError,kafkaRecord,newIdempotencyKey,stringifyExact,verify\n',
    );
  });

  test("the manual's examples send, verify and read events", async () => {
    const PORT = await freePort();
    const { secret } = await at.tenant.webhook(`http://127.0.0.1:${PORT}/`);
    const receiver = example('verify', { PORT, WEBHOOK_SECRET: secret });
    await listening(PORT);
    expect(await example('send').ended).toEqual({ code: 0, stdout: '', stderr: '' });
    await at.tenant.deliveries('succeeded', 3);
    const bodies = ['{"total":19.5}', '{"total": 7.00}', '{"order":12345678901234567890}'];
    expect(receiver.stdout.match(/\{.*/g).sort()).toEqual(bodies.toSorted());
    expect((await fetch(`http://127.0.0.1:${PORT}/`, { method: 'POST', body: '{}' })).status).toBe(401);

    const { stdout } = await example('read').ended;
    expect(stdout.trim().split('\n').sort()).toEqual([
      '422 unknown_mailbox /mailbox',
      ...bodies.map((body, n) => `inv-${n + 1} ${body}`),
    ]);
  });

  test("the manual's Kafka record is delivered, under a topic prefix", async () => {
    const { operator, env } = at.installation;
    const receiver = await Receiver.start();
    await operator.post('/v1/accounts', { id: 'demo' });
    const demo = client({ key: operator.key, account: 'demo' });
    await demo.post('/v1/mailboxes', { body: { id: 'invoices' } });
    await demo.post('/v1/webhooks', { body: { mailbox: 'invoices', url: receiver.url } });
    const { KAFKA_BROKERS, HOOKYARD_TOPIC_PREFIX } = env;
    expect(await example('kafka', { KAFKA_BROKERS, HOOKYARD_TOPIC_PREFIX }).ended).toMatchObject({ code: 0 });
    expect((await receiver.received())[0].body).toBe('{"total":4}');
  });

  test("the manual's Nest application takes a signed delivery, sends an event, and refuses a forgery", async () => {
    const [PORT, receiver] = [await freePort(), await Receiver.start()];
    const { secret } = await at.tenant.webhook(`http://127.0.0.1:${PORT}/`);
    await at.tenant.webhook(receiver.url, { trigger: 'event', transform: 'number' });
    example('nest', { PORT, WEBHOOK_SECRET: secret });
    await listening(PORT);
    const forged = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"number":"6"}',
    };
    expect((await fetch(`http://127.0.0.1:${PORT}/`, forged)).status).toBe(401);
    await at.tenant.send('inv-7', '{"number": "7"}');
    const [{ headers, body }] = await receiver.received();
    expect([headers['hookyard-event'], body]).toEqual(['invoice.booked', '"7"']);
  });

  test('a client that is generated from /openapi.json gets an event delivered', async () => {
    const receiver = await Receiver.start();
    await at.tenant.webhook(receiver.url);
    const { stdout } = await example('generated').ended;
    expect((await receiver.received())[0].body).toBe('{"total":5}');
    expect(stdout).toBe(`${(await at.tenant.document('inv-5')).event}\n`);
  });
});
