import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cleanEnvironment, HOOKYARD } from '@hookyard/testing';

const running = new Set<ReturnType<typeof start>>();

/** A process in a group of its own, with its two outputs apart. */
export function start(command: string, args: string[], { cwd, env, input = '' }) {
  const child = spawn(command, args, { cwd, env: { ...cleanEnvironment(), ...env }, detached: true });
  const run = {
    child,
    stdout: '',
    stderr: '',
    ended: once(child, 'close').then(([code]) => {
      running.delete(run);
      return { code, stdout: run.stdout, stderr: run.stderr };
    }),
    stop() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
      return run.ended;
    },
  };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (run[name] += text));
  child.stdin.on('error', () => undefined).end(input);
  running.add(run);
  return run;
}

export const startHookyard = (args: string[], options) =>
  start(process.execPath, [HOOKYARD, ...args], options);

export const stopAll = () => Promise.all([...running].map((run) => run.stop()));
