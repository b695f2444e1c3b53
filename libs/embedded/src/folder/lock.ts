import { randomUUID } from 'node:crypto';
import { mkdir, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { livingProcess, recordProcess } from '../process/record.js';
import { codeOf } from '../setup-error.js';
import { listIfPresent, remove } from './files.js';

export type LockAttempt = { release: () => Promise<void> } | { heldBy: number };

/**
 * Node has no flock. The lock is a folder that holds one uniquely named claim: renaming onto a folder
 * succeeds only while that folder is empty, and removing a dead claim by name cannot remove a newer one.
 */
export async function tryLock(dir: string): Promise<LockAttempt> {
  const lock = join(dir, 'lock');
  const draft = join(dir, `lock.${randomUUID()}`);
  const claim = basename(draft);
  await mkdir(draft, { mode: 0o700 });
  try {
    await recordProcess(join(draft, claim), process.pid);
    while (!(await renameOntoEmpty(draft, lock))) {
      for (const other of await listIfPresent(lock)) {
        const holder = await livingProcess(join(lock, other));
        if (holder !== undefined) return { heldBy: holder };
        await remove(join(lock, other));
      }
    }
    return { release: () => remove(join(lock, claim)) };
  } finally {
    await remove(draft);
  }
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
