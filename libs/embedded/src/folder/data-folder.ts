import { chmod, mkdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { describeFullDisk, NO_SPACE, spaceIfFull } from '../disk/fullness.js';
import { codeOf, messageOf, SetupError } from '../setup-error.js';
import { readIfPresent, writeAtomically } from './files.js';
import { tryLock } from './lock.js';

const FORMAT = 1;
const STICKY_BIT = 0o1000;

export class FolderInUse extends SetupError {}

/** The private folder of one installation, held exclusively from `open` to `close`. */
export class DataFolder {
  private keeping: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly path: string,
    private readonly release: () => Promise<void>,
  ) {}

  static async open(dir: string): Promise<DataFolder> {
    const path = resolve(dir);
    let folder: DataFolder | undefined;
    try {
      await makePrivate(path);
      const lock = await tryLock(path);
      if ('heldBy' in lock) {
        throw new FolderInUse(
          `Another Hookyard (${lock.heldBy}) is using ${path}. Stop it, or set HOOKYARD_DATA_DIR to another folder.`,
        );
      }
      folder = new DataFolder(path, lock.release);
      await folder.checkFormat();
      return folder;
    } catch (error) {
      await folder?.close();
      if (codeOf(error) === undefined) throw error;
      if (NO_SPACE.test(messageOf(error))) {
        const full = await spaceIfFull(path);
        throw new SetupError(
          full ? describeFullDisk(full) : `The disk that holds ${path} is full (${messageOf(error)}).`,
        );
      }
      throw new SetupError(
        `Cannot use ${path} as the data folder (${messageOf(error)}). Set HOOKYARD_DATA_DIR to a folder that you own.`,
      );
    }
  }

  file(name: string): string {
    return join(this.path, name);
  }

  read(name: string): Promise<string | undefined> {
    return readIfPresent(this.file(name));
  }

  write(name: string, value: string): Promise<void> {
    return writeAtomically(this.file(name), `${value}\n`);
  }

  /** Reads a value, or generates and writes it the first time. */
  kept(name: string, generate: () => string): Promise<string> {
    // Calls run one after another, so that two callers cannot each generate their own value.
    const value = this.keeping.then(async () => {
      const existing = await this.read(name);
      if (existing) return existing;
      const generated = generate().trim();
      await this.write(name, generated);
      return generated;
    });
    this.keeping = value.catch(() => undefined);
    return value;
  }

  close(): Promise<void> {
    return this.release();
  }

  private async checkFormat(): Promise<void> {
    const format = await this.kept('format', () => String(FORMAT));
    if (format === String(FORMAT)) return;
    throw new SetupError(
      `${this.path} has data format ${format}, and this Hookyard reads format ${FORMAT}. Upgrade Hookyard, or set HOOKYARD_DATA_DIR to another folder.`,
    );
  }
}

async function makePrivate(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  // A sticky bit marks a shared folder such as the system's temporary one. Making that private would break other users'
  // programs.
  if ((await stat(path)).mode & STICKY_BIT) {
    throw new SetupError(`${path} is shared by all users. Set HOOKYARD_DATA_DIR to a folder of its own.`);
  }
  await chmod(path, 0o700);
}
