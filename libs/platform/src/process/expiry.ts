import { pause } from '@hookyard/async';
import { Inject } from '@nestjs/common';
import { retentionMs, Settings } from '../settings/settings.js';
import { Worker } from './worker.js';

const BETWEEN_PASSES_MS = 6 * 3_600_000;

/** Removes what is past the retention time from one service's tables: at the start, and then every six hours. */
export abstract class Expiry extends Worker {
  @Inject(Settings) private readonly settings!: Settings;

  /** Deletes what is older than `before`, and yields after each short step. */
  protected abstract expire(before: string): AsyncGenerator<void>;

  protected async turn(): Promise<number> {
    const steps = this.expire(new Date(Date.now() - retentionMs(this.settings)).toISOString());
    for (
      let startedAt = Date.now();
      !this.stopped.aborted && !(await steps.next()).done;
      startedAt = Date.now()
    ) {
      // Pausing for as long as the step took keeps expiry to at most half of one connection's time.
      await pause(Date.now() - startedAt, this.stopped);
    }
    return BETWEEN_PASSES_MS;
  }
}
