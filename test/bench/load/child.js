import { fork } from 'node:child_process';

/** A process of the benchmark, whose functions are called over IPC. */
export class Child {
  #process;
  #calls = new Map();
  #lastId = 0;

  constructor(file, { onNews } = {}) {
    // Linux shares the cores among sessions, so each process gets one, as Hookyard and its servers do.
    this.#process = fork(file, { serialization: 'advanced', detached: true });
    this.#process.on('message', ({ id, result, error, news }) => {
      if (id === undefined) return onNews(news);
      const { resolve, reject } = this.#calls.get(id);
      this.#calls.delete(id);
      return error === undefined ? resolve(result) : reject(new Error(error));
    });
    this.#process.on('exit', (code, signal) => {
      for (const { reject } of this.#calls.values())
        reject(new Error(`${file} ended with ${code ?? signal}.`));
    });
  }

  get pid() {
    return this.#process.pid;
  }

  call(name, argument) {
    return new Promise((resolve, reject) => {
      this.#calls.set(++this.#lastId, { resolve, reject });
      this.#process.send({ id: this.#lastId, name, argument }, (error) => error && reject(error));
    });
  }

  /** A call with no answer. */
  tell(name, argument) {
    this.#process.send({ name, argument }, () => undefined);
  }

  stop() {
    this.#process.kill('SIGKILL');
  }
}

/** The child's side. */
export function answerCalls(functions) {
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ id, name, argument }) => {
    try {
      const result = await functions[name](argument);
      if (id !== undefined) process.send({ id, result });
    } catch (error) {
      process.send({ id, error: error.message || String(error.code) });
    }
  });
}
