import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmdirSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A real filesystem of a fixed size, in memory, that a test can fill. It takes only as much memory as it holds. */
export class SmallDisk {
  private readonly filler: string;

  private constructor(readonly path: string) {
    this.filler = join(path, 'filler');
  }

  /** Throws where this user may not mount a tmpfs, which takes root on Linux. */
  static mount(mebibytes: number): SmallDisk {
    const path = mkdtempSync(join(tmpdir(), 'hookyard-disk-'));
    const args = ['-t', 'tmpfs', '-o', `size=${mebibytes}m,mode=0700`, 'tmpfs', path];
    const { status, stderr, error } = spawnSync('mount', args, { encoding: 'utf8' });
    if (status === 0) return new SmallDisk(path);
    rmdirSync(path);
    throw new Error(`Cannot mount a tmpfs here: ${error?.message ?? stderr.trim()}`);
  }

  /** Why no small disk can be had on this machine, or undefined if one can. */
  static obstacle(): string | undefined {
    try {
      SmallDisk.mount(1).unmount();
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }

  /** Takes all the space that is left. Calling it again takes what others have freed since. */
  async fill(): Promise<void> {
    const chunk = Buffer.alloc(4 * 2 ** 20);
    const file = await open(this.filler, 'a');
    try {
      for (;;) await file.write(chunk);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    } finally {
      await file.close();
    }
  }

  free(): Promise<void> {
    return rm(this.filler, { force: true });
  }

  /** Discards it with all that it holds, also if a process still has a file open there. */
  unmount(): void {
    spawnSync('umount', ['--lazy', this.path]);
    rmdirSync(this.path);
  }
}
