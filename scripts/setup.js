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

const stamp = 'node_modules/.hookyard-installed';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  console.log('Installing packages (npm ci).');
  run('npm', 'ci', '--include=dev', '--ignore-scripts');
  writeFileSync(stamp, wanted);
}

console.log('Building.');
run('node_modules/.bin/turbo', 'run', 'build');
