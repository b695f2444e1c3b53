import { setTimeout as sleep } from 'node:timers/promises';
import { HOOKYARD, Program } from '@hookyard/testing';

/** A `hookyard serve` that is started again whenever it exits, as Docker or systemd would do. */
export class Supervised {
  /** What every process of it has printed. */
  #printed = '';
  #wanted = true;
  #running;

  constructor(services, env) {
    this.url = `http://127.0.0.1:${env.HOOKYARD_PORT}`;
    this.#running = this.#keepRunning([HOOKYARD, 'serve', ...services], env);
  }

  get output() {
    return this.#printed + this.program.output;
  }

  async ready() {
    for (const deadline = Date.now() + 90_000; !(await this.program.ready().catch(() => false));) {
      if (!this.#wanted || Date.now() > deadline)
        throw new Error(`It does not start:\n${this.output.slice(-3000)}`);
      await sleep(100);
    }
  }

  /** Resolves to the exit code once the next process has been started. */
  async restart(signal) {
    const { program } = this;
    const code = await program.stop(signal);
    while (this.program === program) await sleep(20);
    return code;
  }

  async stop(signal) {
    this.#wanted = false;
    const code = await this.program.stop(signal);
    await this.#running;
    return code;
  }

  async #keepRunning(args, env) {
    while (this.#wanted) {
      this.#printed += this.program?.output ?? '';
      this.program = new Program(args, env);
      await this.program.exited;
      if (this.#wanted) await sleep(300);
    }
  }
}
