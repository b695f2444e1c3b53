// Installs and builds what is missing or stale. It has no dependencies, since it runs before they are there.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(command, ...args) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1', SCARF_ANALYTICS: 'false', DO_NOT_TRACK: '1' };
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  console.error(error?.message ?? stdout + stderr);
  process.exit(status ?? 1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Hookyard needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

// `npx hookyard` in a checkout links it, which runs `prepare`. That must not rebuild under a Hookyard that runs.
if (process.env.npm_command === 'exec' && existsSync('apps/cli/dist/main.js')) process.exit();

const stamp = 'node_modules/.hookyard-installed';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
// As `prepare` it may be the last step of an install, such as the one that npm does for a git URL.
const endsInstall =
  ['install', 'ci'].includes(process.env.npm_command) && existsSync('node_modules/.bin/turbo');
if (endsInstall) {
  writeFileSync(stamp, wanted);
} else if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  // Standard output is left to `npm pack`, which names its tarball there.
  console.error('Installing packages (npm ci).');
  run('npm', 'ci', '--include=dev', '--ignore-scripts');
  writeFileSync(stamp, wanted);
}

console.error('Building.');
run('node_modules/.bin/turbo', 'run', 'build');
