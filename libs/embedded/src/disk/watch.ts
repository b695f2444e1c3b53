import { setTimeout as sleep } from 'node:timers/promises';
import type { Progress } from '../server.js';
import { describeFullDisk, describeSpace, hasRoom, spaceIfFull } from './fullness.js';
import { type Space, spaceAt } from './space.js';

const POLL_MS = 500;

/** Resolves once the disk has room, or can no longer be measured. It rejects if the signal aborts. */
export async function untilRoom(dir: string, signal: AbortSignal): Promise<Space | undefined> {
  for (;;) {
    const space = await spaceAt(dir);
    if (!space || hasRoom(space)) return space;
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** If the disk that holds a folder is full, this says so, waits until it has room, and says that too. */
export async function waitForRoom(dir: string, { report, signal }: Progress): Promise<void> {
  const full = await spaceIfFull(dir);
  if (!full) return;
  report(`${describeFullDisk(full)} Hookyard then goes on by itself.`);
  const freed = await untilRoom(dir, signal);
  if (freed) report(`The disk that holds ${freed.folder} has room again (${describeSpace(freed)}).`);
}

/** Reports each time that the disk fills and is freed, until the returned function is called. */
export function watchDisk(dir: string, report: Progress['report']): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const watch = async (): Promise<never> => {
    for (;;) {
      await sleep(POLL_MS, undefined, { signal });
      await waitForRoom(dir, { report, signal });
    }
  };
  const watching = watch().catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  return () => {
    stopping.abort();
    return watching;
  };
}
