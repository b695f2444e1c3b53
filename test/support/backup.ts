import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { topics } from '@hookyard/contracts';
import { HOOKYARD, Program } from '@hookyard/testing';

async function run(command, args, input = '') {
  const running = promisify(execFile)(command, args, { maxBuffer: Infinity });
  running.child.stdin.on('error', () => {}).end(input);
  return (await running).stdout;
}

export const pgDump = (url) => run('pg_dump', [url]);
export const psql = (url, script) =>
  run('psql', ['--no-psqlrc', '--quiet', '--set=ON_ERROR_STOP=1', url], script);

/** All that a backup would hold, with bytea turned back from hex. */
export async function dumpedText({ env }) {
  const dumped = await pgDump(env.DATABASE_URL);
  return dumped.replace(/\\\\x([0-9a-f]+)/g, (_, hex) => Buffer.from(hex, 'hex').toString());
}

export async function topicsText({ kcat }) {
  return (await Promise.all(Object.values(topics).map((topic) => kcat.consume(topic)))).flat().join('\n');
}

/** Runs a command of the built program to its end. */
export async function command(env, ...args) {
  const program = new Program([HOOKYARD, ...args], env);
  return { code: await program.exited, output: program.output };
}
