// Runs schemathesis against /openapi.json of a new installation, and fails if any request gets a 5xx.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { eventually, Installation, temporaryFolder, TestFlow, startOwnServers } from '@hookyard/testing';

const VERSION = '4.32.5';
const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, seconds: { type: 'string', default: '120' } },
});

function findSchemathesis() {
  if (process.env.SCHEMATHESIS) return process.env.SCHEMATHESIS;
  const venv = join(
    process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
    'hookyard',
    `schemathesis-${VERSION}`,
  );
  const program = join(venv, 'bin', 'schemathesis');
  if (!existsSync(program)) {
    console.log(`Installing schemathesis into ${venv}`);
    execFileSync('python3', ['-m', 'venv', venv], { stdio: 'inherit' });
    execFileSync(join(venv, 'bin', 'pip'), ['install', '--quiet', `schemathesis==${VERSION}`], {
      stdio: 'inherit',
    });
  }
  return program;
}

/** Real ids for each kind of path, so that generated bodies and queries get past a 404. */
async function furnish(tenant) {
  const { api } = tenant;
  const webhook = await tenant.webhook('https://receiver.test/{n}');
  const flow = await TestFlow.create(api, [{ type: 'table', table: 't', mode: 'append' }]);
  await Promise.all([tenant.send('doc', '{"n":1}'), flow.post({ n: 1 })]);
  const [[run], delivery] = await Promise.all([flow.runs('succeeded'), tenant.delivery(webhook, 'pending')]);
  await eventually(() => api.get('/v1/documents/invoices/doc'));
  const ids = {
    accounts: tenant.id,
    keys: (await api.post('/v1/keys', { name: 'Spare', role: 'read' })).id,
    webhooks: webhook.id,
    mailboxes: webhook.id,
    documents: 'doc',
    deliveries: delivery.id,
    replays: (await api.post('/v1/replays', { webhook: webhook.id, which: 'all', from: '2020-01-01' })).id,
    flows: flow.id,
    tables: 't',
  };
  // What deletes keeps its generated ids, or the rest would soon have nothing to work on.
  return Object.entries(ids).map(
    ([kind, id]) => `[[operations]]
include-path-regex = "^/v1/${kind}/"
exclude-method = "DELETE"
parameters = { "path.id" = "${id}", "path.mailbox" = "invoices", "path.run" = "${run.id}" }`,
  );
}

const schemathesis = findSchemathesis();
const folder = await temporaryFolder();
const installation = new Installation(await startOwnServers(), {
  NODE_OPTIONS: `--require ${JSON.stringify(resolve('test/support/resolver.cjs'))}`,
  HOOKYARD_ALLOW_TARGETS: '',
});
// The terminal's Ctrl-C ends schemathesis, and the servers are then stopped below.
process.on('SIGINT', () => {});
try {
  // Only the delivery service dials. Without it, no generated URL can reach anything.
  await installation.serve(['ingestion', 'registry', 'renderer', 'audit', 'flows']);
  const tenant = await installation.tenant();
  writeFileSync(join(folder, 'schemathesis.toml'), (await furnish(tenant)).join('\n\n'));
  const url = installation.urlOf('ingestion');
  const options = [
    ...[
      '--header',
      `Authorization: Bearer ${installation.operator.key}`,
      '--header',
      `Hookyard-Account: ${tenant.id}`,
    ],
    ...['--seed', values.seed, '--max-time', values.seconds, '--checks', 'not_a_server_error'],
    ...['--phases', 'examples,fuzzing', '--max-examples', '25', '--generation-database', 'none'],
    ...['--exclude-path-regex', '^/v1/(queues|egress)', '--exclude-name', 'DELETE /v1/accounts/{id}'],
    ...['--suppress-health-check', 'all', '--max-redirects', '0', '--warnings', 'off'],
  ];
  const child = spawn(schemathesis, ['run', `${url}/openapi.json`, ...options], {
    cwd: folder,
    stdio: 'inherit',
    env: {
      ...process.env,
      SCHEMATHESIS_HOOKS: resolve('test/api/ndjson.py'),
      PYTHONDONTWRITEBYTECODE: '1',
      NO_PROXY: '127.0.0.1',
      no_proxy: '127.0.0.1',
    },
  });
  const [code] = await once(child, 'exit');
  // Had the account gone, every later request would have passed with a 404.
  await installation.operator.get(`/v1/accounts/${tenant.id}`);
  const errors = installation.output.split('\n').filter((line) => /"level":[56]0/.test(line));
  for (const line of errors) console.error(line);
  process.exitCode = code === 0 && errors.length === 0 ? 0 : 1;
} finally {
  await installation.destroy();
  await rm(folder, { recursive: true });
}
