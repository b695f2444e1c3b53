import { readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readIfPresent } from '../folder/files.js';
import { ask } from './ask.js';
import { childEnvironment } from './environment.js';

/** Writes a process's pid and start time to a file, so that a later process with the same pid is not taken for it. */
export async function recordProcess(file: string, pid: number): Promise<void> {
  await writeFile(file, `${(await describe(file, pid)) ?? ''}\n`, { mode: 0o600 });
}

/** The pid in a record, if that very process still runs. */
export async function livingProcess(file: string): Promise<number | undefined> {
  const record = (await readIfPresent(file)) ?? '';
  const pid = Number.parseInt(record, 10);
  return pid > 0 && record === (await describe(file, pid)) ? pid : undefined;
}

async function describe(file: string, pid: number): Promise<string | undefined> {
  const startTime = await (process.platform === 'linux' ? startTimeFromProc(pid) : startTimeFromPs(pid));
  if (startTime === undefined) return undefined;
  // The inode survives a move but not a copy, so a copied folder never takes the original's processes for its own.
  const { ino } = await stat(dirname(file), { bigint: true });
  return `${pid} ${startTime} ${ino.toString()}`;
}

async function startTimeFromProc(pid: number): Promise<string | undefined> {
  const line = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => undefined);
  if (line === undefined) return undefined;
  const fields = line.slice(line.lastIndexOf(')') + 2).split(' ');
  const [state, threads, startTicks] = [fields[0], fields[17], fields[19]];
  // A dying process shows as a zombie while its other threads still hold its ports and files.
  if (state === 'Z' && threads === '1') return undefined;
  const boot = await readIfPresent('/proc/sys/kernel/random/boot_id');
  return `${boot ?? ''}/${startTicks ?? ''}`;
}

async function startTimeFromPs(pid: number): Promise<string | undefined> {
  const env = { ...childEnvironment(), TZ: 'UTC' };
  const line = await ask('ps', ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)], env);
  return !line || line.startsWith('Z') ? undefined : line.replace(/^\S+\s+/, '');
}
