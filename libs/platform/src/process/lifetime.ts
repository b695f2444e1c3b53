import { once } from 'node:events';

/** Stops the start with a message for the operator, and no stack. */
export class StartError extends Error {}

/** How long work in flight may take to finish. A person at a terminal is less patient than a deployment. */
const GRACE_MS = { SIGINT: 5000, SIGHUP: 5000, SIGTERM: 60_000 };
/** npm forwards the terminal's Ctrl-C, so one keystroke arrives twice. */
const ECHO_MS = 1000;

/** A process's life: what it started, and the signals that end it. */
export class Lifetime {
  private readonly stopping = new AbortController();
  private readonly hurrying = new AbortController();
  private readonly hurried = once(this.hurrying.signal, 'abort');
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
    await Promise.race([start(lifetime).catch(crash), lifetime.hurried]);
    await stopped;
    for (const cleanup of lifetime.cleanups.reverse()) await cleanup().catch(console.error);
    process.exit();
  }

  /** The same for work that ends by itself. A signal before its end is a failure. */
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

  /** A step of stopping that is always waited for. */
  onStop(cleanup: () => Promise<unknown>): void {
    this.cleanups.push(cleanup);
  }

  /** A step of stopping that is abandoned when the grace ends, or at a second Ctrl-C. */
  onGracefulStop(cleanup: () => Promise<unknown>): void {
    this.onStop(() => Promise.race([cleanup(), this.hurried]));
  }

  private stop(graceMs: number): void {
    if (Date.now() - this.stoppingSince > ECHO_MS) this.hurrying.abort();
    if (this.signal.aborted) return;
    this.stoppingSince = Date.now();
    setTimeout(() => this.hurrying.abort(), graceMs);
    this.stopping.abort();
  }
}
