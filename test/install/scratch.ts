import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Api, cleanEnvironment, Program, Receiver, temporaryFolder, Tenant } from '@hookyard/testing';

export const INSTALL_MS = 900_000;
// What `npm test` tells its children is about this checkout. The rest of npm's settings are the machine's.
const OF_THIS_RUN = /^(npm_(command|lifecycle_|package_|config_local_prefix)|NODE_ENV$|INIT_CWD$)/;
const env = Object.fromEntries(
  Object.entries(cleanEnvironment()).filter(([name]) => !OF_THIS_RUN.test(name)),
);
// A dependency of Swagger UI would report each install.
env.SCARF_ANALYTICS = 'false';
export const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

/** Gives each test an empty `folder`. After `installAndUse`, `program` is the Hookyard that runs there. */
export function useScratch() {
  const scratch = {};
  beforeEach(async () => {
    scratch.folder = await temporaryFolder();
  });
  afterEach(async () => {
    await Promise.all([scratch.program?.stop(), Receiver.closeAll()]);
    rmSync(scratch.folder, { recursive: true });
  }, INSTALL_MS);
  return scratch;
}

/** Installs in an empty folder, and has that Hookyard deliver a webhook and serve the console. */
export async function installAndUse(scratch, source, ...options) {
  const home = join(scratch.folder, 'home');
  mkdirSync(home);
  await run(home, 'npm', 'install', '--prefix', '.', '--prefer-offline', '--no-audit', ...options, source);
  const installed = join(home, 'node_modules/hookyard');
  expect(readdirSync(join(installed, 'node_modules/@hookyard'))).not.toContain('testing');
  for (const path of [
    'test',
    'libs',
    'apps/cli/src',
    '../typescript',
    '../react',
    'node_modules/typescript',
    'node_modules/react',
  ])
    expect([path, existsSync(join(installed, path))]).toEqual([path, false]);

  // With --no, npx never looks for the name in a registry.
  const program = new Program(['-c', 'cd "$0" && exec npx --no hookyard serve --local', home], env, 'sh');
  scratch.program = program;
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
