import { once } from 'node:events';

/** Stops the start with a message for the operator, and no stack. */
export class StartError extends Error {}

/**
 * How long work in flight may take to finish after each signal. The signals of a terminal get less, because a person is
 * waiting.
 */
const GRACE_MS = { SIGINT: 5000, SIGHUP: 5000, SIGTERM: 60_000 };
/** A second signal within this time is ignored. npm forwards the terminal's Ctrl-C, so one keystroke arrives twice. */
const DUPLICATE_SIGNAL_MS = 1000;

/** Handles the signals that stop a process, and runs the cleanups of what the process has started. */
export class Lifetime {
  private readonly stopping = new AbortController();
  private readonly forcing = new AbortController();
  private readonly forced = once(this.forcing.signal, 'abort');
  private readonly cleanups: (() => Promise<unknown>)[] = [];
  private stoppingSince = Infinity;

  /** Runs `start`, waits for a signal, undoes what was started in reverse order, and exits. */
  static async run(start: (lifetime: Lifetime) => Promise<void>): Promise<never> {
    const lifetime = new Lifetime();
    const stopped = once(lifetime.signal, 'abort');
    const crash = (error: unknown): void => {
      if (lifetime.signal.aborted) return;
      console.error(error instanceof StartError ? error.message : error);
      process.exitCode = 1;
      lifetime.stop(GRACE_MS.SIGINT);
    };
    for (const [signal, graceMs] of Object.entries(GRACE_MS))
      process.on(signal, () => lifetime.stop(graceMs));
    process.on('uncaughtException', crash);
    await Promise.race([start(lifetime).catch(crash), lifetime.forced]);
    await stopped;
    for (const cleanup of lifetime.cleanups.reverse()) await cleanup().catch(console.error);
    process.exit();
  }

  /** Like `run`, for work that ends by itself. If a signal comes before its end, the exit code is 1. */
  static runOnce(work: (lifetime: Lifetime) => Promise<void>): Promise<never> {
    process.exitCode = 1;
    return Lifetime.run(async (lifetime) => {
      await work(lifetime);
      process.exitCode = 0;
      lifetime.stop(GRACE_MS.SIGINT);
    });
  }

  /** Aborts once the process is asked to stop. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Adds a cleanup that is always waited for. */
  onStop(cleanup: () => Promise<unknown>): void {
    this.cleanups.push(cleanup);
  }

  /** Adds a cleanup that is abandoned when the grace period ends, or at a second Ctrl-C. */
  onGracefulStop(cleanup: () => Promise<unknown>): void {
    this.onStop(() => Promise.race([cleanup(), this.forced]));
  }

  private stop(graceMs: number): void {
    if (Date.now() - this.stoppingSince > DUPLICATE_SIGNAL_MS) this.forcing.abort();
    if (this.signal.aborted) return;
    this.stoppingSince = Date.now();
    setTimeout(() => this.forcing.abort(), graceMs);
    this.stopping.abort();
  }
}
