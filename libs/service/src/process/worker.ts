import { outlast, pause } from '@hookyard/bus';
import type { Log } from './log.js';

const AFTER_FAILURE_MS = 1000;

/** A background loop that sleeps until its work is next due, or until it is woken. */
export class Worker {
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private woken = false;
  private endSleep = (): void => undefined;

  /** `work` returns how many milliseconds may pass before its next turn. */
  constructor(
    private readonly work: () => Promise<number>,
    private readonly log: Log,
  ) {}

  start(): void {
    this.running ??= this.loop();
  }

  /** Makes sure that a turn starts after this call. */
  wake(): void {
    this.woken = true;
    this.endSleep();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.wake();
    await this.running;
  }

  private async loop(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      this.woken = false;
      const restMs = await outlast(this.work, this.log, signal).catch(async (error: unknown) => {
        if (!signal.aborted) this.log.error({ err: error }, 'Background work failed, and is tried again.');
        await pause(AFTER_FAILURE_MS, signal);
        return 0;
      });
      await this.sleep(restMs);
    }
  }

  private async sleep(ms: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    if (!this.woken && ms > 0) {
      await new Promise<void>((resolve) => {
        this.endSleep = resolve;
        timer = setTimeout(resolve, ms);
      });
    }
    clearTimeout(timer);
    // Whatever else wakes it in this turn of the event loop shares the next turn.
    await new Promise(setImmediate);
  }
}
