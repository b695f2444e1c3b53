import { statfs } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { codeOf } from '../setup-error.js';

/** What is left on the disk that holds a folder, for a user other than root. */
export interface Space {
  folder: string;
  bytes: number;
  /** How many more files the disk can hold. Some filesystems have no such limit. */
  files: number;
}

/** Measures the disk that holds a folder, or would hold it. It writes nothing, and gives undefined if it cannot tell. */
export async function spaceAt(dir: string): Promise<Space | undefined> {
  const folder = resolve(dir);
  for (let path = folder; ; path = dirname(path)) {
    try {
      const { blocks, bavail, bsize, files, ffree } = await statfs(path);
      // Some network and virtual filesystems report zeros for what they do not know.
      if (blocks === 0) return undefined;
      return { folder, bytes: bavail * bsize, files: files > 0 && ffree >= 0 ? ffree : Infinity };
    } catch (error) {
      if (codeOf(error) !== 'ENOENT' || path === dirname(path)) return undefined;
    }
  }
}
