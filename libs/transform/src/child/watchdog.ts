// A thread of the child, so that it works while a regular expression holds the main thread, and whether the
// parent is stalled or dead.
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
