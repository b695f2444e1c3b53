import { type Space, spaceAt } from './space.js';

const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** Below this, one of Postgres's log files (16 MiB) or one large batch of records (24 MiB) is about to fail. */
const FULL = { bytes: 32 * MIB, files: 100 };
/** A full disk counts as freed only at this, so that servers are not started only to fail again. */
const ROOM = { bytes: 64 * MIB, files: 200 };
const LOW = { bytes: GIB, files: 5000 };

/** How Kafka, Postgres and Node word a write that failed for lack of space. */
export const NO_SPACE = /No space left on device|Dis[ck] quota exceeded|\bEDQUOT\b/i;

function isBelow(space: Space, limit: typeof FULL): boolean {
  return space.bytes < limit.bytes || space.files < limit.files;
}

export const isFull = (space: Space): boolean => isBelow(space, FULL);
export const isLow = (space: Space): boolean => isBelow(space, LOW);
export const hasRoom = (space: Space): boolean => !isBelow(space, ROOM);

export async function spaceIfFull(dir: string): Promise<Space | undefined> {
  const space = await spaceAt(dir);
  return space && isFull(space) ? space : undefined;
}

/** What is left, as in "12 MiB free". It names the files only if they are running out. */
export function describeSpace({ bytes, files }: Space): string {
  const size = bytes < GIB ? `${Math.floor(bytes / MIB)} MiB` : `${(bytes / GIB).toFixed(1)} GiB`;
  return files < LOW.files ? `${size} and ${files} inodes free` : `${size} free`;
}

export function describeFullDisk(space: Space): string {
  const needed = space.files < ROOM.files ? `${ROOM.files} inodes` : `${ROOM.bytes / MIB} MiB`;
  return `The disk that holds ${space.folder} is full (${describeSpace(space)}). Free at least ${needed}, but delete nothing in that folder.`;
}
