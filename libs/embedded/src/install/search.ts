import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { listIfPresent } from '../folder/files.js';

export const HOMEBREW_FOLDERS = ['/opt/homebrew/opt', '/usr/local/opt', '/home/linuxbrew/.linuxbrew/opt'];

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter((dir) => dir.startsWith('/'));
}

export function findOnPath(program: string): string | undefined {
  return pathFolders()
    .map((dir) => join(dir, program))
    .find((file) => existsSync(file));
}

/** The `bin` folder of each matching entry of some folders, highest version first. */
export async function binFolders(parents: string[], entry: RegExp): Promise<string[]> {
  const found = await Promise.all(
    parents.map(async (parent) =>
      (await listIfPresent(parent).catch(() => []))
        .filter((name) => entry.test(name))
        .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
        .map((name) => join(parent, name, 'bin')),
    ),
  );
  return found.flat();
}
