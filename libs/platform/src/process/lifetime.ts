import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';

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
  static run(start: (lifetime: Lifetime) => Promise<void>): Promise<never> {
    const lifetime = new Lifetime();
    for (const [signal, graceMs] of Object.entries(GRACE_MS))
      process.on(signal, () => lifetime.stop(graceMs));
    return lifetime.live(start);
  }

  /**
   * Like `run`, for a process that its parent stops, by having it call `stop`. It ignores signals, because a terminal
   * or a service manager sends them to parent and child alike, and the parent decides in which order its children stop.
   */
  static runAsChild(start: (lifetime: Lifetime, stop: () => void) => Promise<void>): Promise<never> {
    const lifetime = new Lifetime();
    for (const signal of Object.keys(GRACE_MS)) process.on(signal, () => undefined);
    return lifetime.live(() =>
      start(lifetime, () => {
        if (!lifetime.signal.aborted) lifetime.stop(GRACE_MS.SIGTERM);
      }),
    );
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

  /** Prints the error, and stops the process with the exit code 1. It does nothing once the process is stopping. */
  crash(error: unknown): void {
    if (this.signal.aborted) return;
    console.error(error instanceof StartError ? error.message : error);
    process.exitCode = 1;
    this.stop(GRACE_MS.SIGINT);
  }

  private async live(start: (lifetime: Lifetime) => Promise<void>): Promise<never> {
    const stopped = once(this.signal, 'abort');
    const crash = this.crash.bind(this);
    process.on('uncaughtException', crash);
    // Output can go to a closed pipe or to a file on a full disk. The lines are then lost, and the work goes on.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
    await Promise.race([start(this).catch(crash), this.forced]);
    await stopped;
    for (const cleanup of this.cleanups.reverse()) await cleanup().catch(console.error);
    // A failed write is reported a moment later, and a listener may want to change the exit code for it.
    await setImmediate();
    process.exit();
  }

  private stop(graceMs: number): void {
    if (Date.now() - this.stoppingSince > DUPLICATE_SIGNAL_MS) this.forcing.abort();
    if (this.signal.aborted) return;
    this.stoppingSince = Date.now();
    setTimeout(() => this.forcing.abort(), graceMs);
    this.stopping.abort();
  }
}
