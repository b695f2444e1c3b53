import { randomUUID } from 'node:crypto';
import { mkdir, readlink, rename, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { livingProcess, recordProcess } from '../process/record.js';
import { codeOf } from '../setup-error.js';
import { listIfPresent, remove } from './files.js';

const HEARTBEAT_MS = 1000;
const MISSED_HEARTBEATS = 5;

export type LockAttempt = { release: () => Promise<void> } | { heldBy: string };

/**
 * Node has no flock. The lock is a folder that holds one file, uniquely named for its owner. Renaming onto a folder
 * succeeds only while that folder is empty, and removing a dead owner's file by name cannot remove a newer owner's.
 */
export async function tryLock(dir: string): Promise<LockAttempt> {
  const lock = join(dir, 'lock');
  const ownerFile = `${randomUUID()}.${await pidNamespace()}`;
  const draft = join(dir, `lock.${ownerFile}`);
  await mkdir(draft, { mode: 0o700 });
  try {
    await recordProcess(join(draft, ownerFile), process.pid);
    while (!(await renameOntoEmpty(draft, lock))) {
      for (const other of await listIfPresent(lock)) {
        const heldBy = await holderOf(join(lock, other));
        if (heldBy !== undefined) return { heldBy };
        await remove(join(lock, other));
      }
    }
    return { release: hold(join(lock, ownerFile)) };
  } finally {
    await remove(draft);
  }
}

function hold(ownerFile: string): () => Promise<void> {
  const touch = (): void => void utimes(ownerFile, new Date(), new Date()).catch(() => undefined);
  const heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    return remove(ownerFile);
  };
}

async function holderOf(ownerFile: string): Promise<string | undefined> {
  if (ownerFile.endsWith(`.${await pidNamespace()}`)) {
    const pid = await livingProcess(ownerFile);
    return pid === undefined ? undefined : `pid ${pid}`;
  }
  // A pid says nothing about a process in another container that shares the volume, so that one is judged by its heartbeat.
  return (await hasHeartbeat(ownerFile)) ? 'in another container' : undefined;
}

async function hasHeartbeat(ownerFile: string): Promise<boolean> {
  const touched = async (): Promise<number | undefined> =>
    (await stat(ownerFile).catch(() => undefined))?.mtimeMs;
  const first = await touched();
  for (let missed = 0; missed < MISSED_HEARTBEATS; missed++) {
    await sleep(HEARTBEAT_MS);
    const latest = await touched();
    if (latest === undefined) return false;
    if (latest !== first) return true;
  }
  return false;
}

async function pidNamespace(): Promise<string> {
  return (await readlink('/proc/self/ns/pid').catch(() => '0')).replace(/\D/g, '');
}

async function renameOntoEmpty(from: string, to: string): Promise<boolean> {
  try {
    await rename(from, to);
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOTEMPTY' || codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}
