import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { DataFolder } from '../folder/data-folder.js';
import { binFolders, HOMEBREW_FOLDERS, pathFolders } from '../install/search.js';
import { ask } from '../process/ask.js';
import { SetupError } from '../setup-error.js';

const OLDEST_MAJOR = 14;

/** The folder with `postgres` and `initdb`, of the major version that wrote the data, if there is any. */
export async function findPostgres(folder: DataFolder): Promise<string | undefined> {
  const wanted = await folder.read('postgres/data/PG_VERSION');
  const others = new Set<string>();
  for (const bin of await candidates()) {
    const major = /\) (\d+)/.exec((await ask(join(bin, 'postgres'), ['--version'])) ?? '')?.[1];
    if (major === undefined) continue;
    if (wanted === undefined ? Number(major) >= OLDEST_MAJOR : major === wanted) return bin;
    others.add(major);
  }
  if (wanted === undefined || others.size === 0) return undefined;
  throw new SetupError(
    `${folder.file('postgres')} was written by Postgres ${wanted}, and this system has ${[...others].join(', ')}. Install Postgres ${wanted}, or convert the data with pg_upgrade.`,
  );
}

async function candidates(): Promise<string[]> {
  const folders = [
    (await ask('pg_config', ['--bindir'])) ?? [],
    await binFolders(['/usr/lib/postgresql'], /^\d+$/),
    await binFolders(['/usr'], /^pgsql-/),
    await binFolders(HOMEBREW_FOLDERS, /^postgresql/),
    pathFolders(),
  ];
  return [...new Set(folders.flat())].filter((bin) => existsSync(join(bin, 'initdb')));
}
