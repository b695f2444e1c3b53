import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Api, cleanEnvironment, Program, Receiver, temporaryFolder, Tenant } from '@hookyard/testing';

const INSTALL_MS = 900_000;
// What `npm test` tells its children is about this checkout. The rest of npm's settings are the machine's.
const OF_THIS_RUN = /^(npm_(command|lifecycle_|package_|config_local_prefix)|NODE_ENV$|INIT_CWD$)/;
const env = Object.fromEntries(
  Object.entries(cleanEnvironment()).filter(([name]) => !OF_THIS_RUN.test(name)),
);
// A dependency of Swagger UI would report each install.
env.SCARF_ANALYTICS = 'false';
const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd, env })).stdout;
let folder, program;

beforeEach(async () => {
  folder = await temporaryFolder();
});
afterEach(async () => {
  await Promise.all([program?.stop(), Receiver.closeAll()]);
  rmSync(folder, { recursive: true });
}, INSTALL_MS);

async function tarball() {
  // The tests run on a build, and building again would take it from under them.
  const name = await run('.', 'npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder);
  return join(folder, name.trim());
}

/** A repository of this checkout's files as they are now, committed or not. */
async function gitUrl() {
  const repository = join(folder, 'hookyard.git');
  await run(folder, 'git', 'init', '--bare', repository);
  const git = (...args) => run('.', 'git', `--git-dir=${repository}`, `--work-tree=${resolve('.')}`, ...args);
  await git('add', '--all');
  await git(
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Test',
  );
  return `git+file://${repository}`;
}

/** Installs in an empty folder, and has that Hookyard deliver a webhook and serve the console. */
async function installAndUse(source) {
  const home = join(folder, 'home');
  mkdirSync(home);
  await run(home, 'npm', 'install', '--prefix', '.', '--prefer-offline', '--no-audit', source);
  const installed = join(home, 'node_modules/hookyard');
  expect(readdirSync(join(installed, 'node_modules/@hookyard'))).not.toContain('testing');
  for (const path of ['test', 'libs', 'apps/cli/src', '../typescript', '../react'])
    expect([path, existsSync(join(installed, path))]).toEqual([path, false]);

  // With --no, npx never looks for the name in a registry.
  program = new Program(['-c', 'cd "$0" && exec npx --no hookyard serve --local', home], env, 'sh');
  const url = await program.ready();
  expect(program.output).toContain('The sample receiver got a webhook with a valid signature');
  const tenant = await Tenant.create(
    new Api(() => url, readFileSync(join(home, '.hookyard/operator.key'), 'utf8').trim()),
  );
  const receiver = await Receiver.start();
  // A transform runs in a child process, from a file of the package.
  await tenant.webhook(receiver.url, { transform: '{"sum": total}' });
  await tenant.send('one', '{"total":19.50}');
  expect((await receiver.received())[0].body).toBe('{"sum":19.50}');

  const [, script] = /<script[^>]* src="([^"]*assets[^"]+)"/.exec(await (await fetch(url)).text());
  for (const path of [script, '/docs/swagger-ui-bundle.js'])
    expect((await fetch(new URL(path, url))).headers.get('content-type')).toMatch(/javascript/);
  return home;
}

test(
  'it installs from a tarball, and its doctor finds the embedded servers, running or stopped',
  async () => {
    const home = await installAndUse(await tarball());
    const faults = async () => {
      const report = await run(home, 'npx', '--no', 'hookyard', 'doctor', '--json').catch(
        ({ stdout }) => stdout,
      );
      return JSON.parse(report)
        .findings.filter(({ status }) => status !== 'ok')
        .map(({ message }) => message.split(',')[0]);
    };
    expect(await faults()).toEqual([]);
    await program.stop();
    expect(await faults()).toEqual(
      ['renderer', 'delivery', 'audit', 'registry', 'flows'].map((name) => `${name} is not running`),
    );
    expect(existsSync(join(home, '.hookyard/addresses.json'))).toBe(false);
  },
  INSTALL_MS,
);

test(
  'it installs from a git URL',
  async () => {
    await installAndUse(await gitUrl());
  },
  INSTALL_MS,
);
