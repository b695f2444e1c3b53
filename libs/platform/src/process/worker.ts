import { setMaxListeners } from 'node:events';
import { pause, retryThroughOutage } from '@hookyard/async';
import { Inject, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Log } from './log.js';

const AFTER_FAILURE_MS = 1000;

/** A provider with a background loop, which sleeps until its work is next due or until it is woken. */
export abstract class Worker implements OnModuleInit, OnModuleDestroy {
  @Inject(Log) protected readonly log!: Log;
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private woken = false;
  private endSleep = (): void => undefined;

  protected readonly stopped: AbortSignal = this.stopping.signal;

  /**
   * One iteration of the loop. It does the work that is due, and returns how many milliseconds to sleep before the
   * next.
   */
  protected abstract turn(): Promise<number>;

  onModuleInit(): Promise<void> {
    // Any amount of a worker's work may wait for its turn, and each listens for the stop.
    setMaxListeners(0, this.stopped);
    this.running = this.loop();
    return Promise.resolve();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    this.wake();
    await this.running;
  }

  /** Makes sure that a turn starts after this call. */
  wake(): void {
    this.woken = true;
    this.endSleep();
  }

  private async loop(): Promise<void> {
    const signal = this.stopped;
    while (!signal.aborted) {
      this.woken = false;
      const restMs = await retryThroughOutage(() => this.turn(), this.log, signal).catch(
        async (error: unknown) => {
          if (!signal.aborted) this.log.error({ err: error }, 'Background work failed, and is tried again.');
          await pause(AFTER_FAILURE_MS, signal);
          return 0;
        },
      );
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
    // Yielding to the event loop lets several calls of `wake` share one call of `turn`.
    await new Promise(setImmediate);
  }
}
