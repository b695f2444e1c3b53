import cluster, { type Worker } from 'node:cluster';
import type { MainCalls, WorkerCalls } from './calls.js';
import { Channel } from './channel.js';
import type { Share } from './layout.js';

/** The main process's handle on one worker process. */
export class WorkerProcess {
  readonly channel: Channel<WorkerCalls>;
  /** Resolves once it can take calls. */
  readonly loaded: Promise<void>;
  /** Resolves once it is stopping, and takes no more requests. */
  readonly drained: Promise<void>;
  /** Resolves to the words for how it ended, such as "was ended by SIGKILL". */
  readonly ended: Promise<string>;
  private readonly worker: Worker = cluster.fork();

  constructor(
    readonly share: Share,
    readonly isFront: boolean,
    answers: Omit<MainCalls, 'loaded' | 'drained'>,
  ) {
    const calls: MainCalls = { ...answers, loaded: () => undefined, drained: () => undefined };
    this.loaded = new Promise((resolve) => (calls.loaded = resolve));
    this.drained = new Promise((resolve) => (calls.drained = resolve));
    this.channel = new Channel(this.worker, calls);
    this.ended = new Promise((resolve) => {
      this.worker.on('exit', (code: number | null, signal: string | null) =>
        resolve(signal ? `was ended by ${signal}` : `exited with the code ${String(code)}`),
      );
      // Any other error is a message that could not be sent to a process that has ended.
      this.worker.on('error', ({ message }) => {
        if (this.pid === undefined) resolve(`could not be started (${message})`);
      });
    });
  }

  get pid(): number | undefined {
    return this.worker.process.pid;
  }

  /** Asks it to finish its work and exit, and resolves once it takes no more requests. */
  async drain(): Promise<void> {
    void this.loaded.then(() => this.channel.tell('stop'));
    await Promise.race([this.drained, this.ended]);
  }

  async kill(): Promise<void> {
    this.worker.process.kill('SIGKILL');
    await this.ended;
  }
}
