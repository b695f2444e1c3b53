// Kills the child process when a task passes its deadline or the parent is gone. It is a thread of the child, so
// it works while a regular expression blocks the main thread, and even if the parent is stalled or dead.
import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { DEADLINE_MARK } from '../protocol.js';
import { Stopwatch } from './stopwatch.js';

const CHECK_EVERY_MS = 25;

const { memory, parent } = workerData as { memory: SharedArrayBuffer; parent: number };
const stopwatch = new Stopwatch(memory);

function die(reason: string): void {
  try {
    writeSync(2, `${reason}\n`);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}

setInterval(() => {
  if (process.ppid !== parent) die('orphaned');
  if (stopwatch.expire()) die(DEADLINE_MARK);
}, CHECK_EVERY_MS);
parentPort?.postMessage('watching');
