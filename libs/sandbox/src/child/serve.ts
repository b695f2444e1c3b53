// A sandbox's child process. Its reads and writes are synchronous, so an answer has left the process
// before the next task can get the process killed.
import { once } from 'node:events';
import { readSync, writeSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Message, Request } from '../protocol.js';
import { Stopwatch } from './stopwatch.js';

/**
 * After running for this long, the child hands the rest of its batch back to the queue, so that other tasks can
 * run.
 */
const TURN_MS = 50;

function read(length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  for (let at = 0; at < length;) {
    const count = readSync(0, bytes, at, length - at, null);
    if (count === 0) process.exit(0);
    at += count;
  }
  return bytes;
}

function send(message: Message): void {
  const bytes = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let at = 0; at < bytes.length;) at += writeSync(1, bytes, at);
}

/** What a task may know of its own deadline. */
export type Clock = Pick<Stopwatch, 'isOverdue' | 'apart'>;

/** Is the whole life of a child process. `start` makes the function that runs a task, whose result must be plain JSON. */
export async function serve<Task>(
  start: (clock: Clock) => Promise<(task: Task) => unknown> | ((task: Task) => unknown),
): Promise<never> {
  // A service manager signals every process of a service, and the parent needs this one while it drains.
  process.on('SIGTERM', () => undefined).on('SIGINT', () => undefined);

  const stopwatch = new Stopwatch();
  const watchdog = new Worker(new URL('watchdog.js', import.meta.url), {
    workerData: { memory: stopwatch.memory, parent: Number(process.argv[2]) },
    // By default a thread's output is piped to the process's, which would make the process's descriptors non-blocking.
    stdout: true,
    stderr: true,
  });
  const [run] = await Promise.all([start(stopwatch), once(watchdog, 'message')]);
  send('ready');

  for (;;) {
    const batch = deserialize(read(read(4).readUInt32BE())) as Request<Task>[];
    let turnMs = 0;
    for (const request of batch) {
      stopwatch.start(request.deadlineMs);
      const result = await run(request.task);
      const runningMs = stopwatch.stop();
      turnMs += runningMs;
      const last = turnMs >= TURN_MS || request === batch.at(-1);
      send({ ran: stopwatch.isOverdue ? { stopped: 'deadline', runningMs } : { result, runningMs }, last });
      if (last) break;
    }
  }
}
