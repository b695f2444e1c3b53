import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../load/clock.js';
import { shareMb, treesOf } from './processes.js';

const SAMPLE_MS = 2000;
const QUIET = { cores: 0.2, forMs: 500 };

function byKind(processes, amountOf) {
  const sums = { total: 0, node: 0, kafka: 0, postgres: 0, other: 0 };
  for (const process of processes) {
    sums[process.kind] += amountOf(process);
    sums.total += amountOf(process);
  }
  return sums;
}

/** What some process trees use from now on, by kind of process. With no process to watch, it gives undefined. */
export class Meter {
  #pids;
  #before;
  #start = now();
  #peak;
  #timer;

  constructor(pids, { sampling = false } = {}) {
    this.#pids = pids;
    this.#before = this.#cpuSoFar();
    if (sampling) this.#timer = setInterval(() => this.#sample(), SAMPLE_MS);
  }

  cpuSeconds() {
    const after = this.#cpuSoFar();
    if (!after || !this.#before) return undefined;
    return Object.fromEntries(Object.entries(after).map(([kind, sum]) => [kind, sum - this.#before[kind]]));
  }

  percentOfCore() {
    const [cpu, seconds] = [this.cpuSeconds(), (now() - this.#start) / 1000];
    return (
      cpu && Object.fromEntries(Object.entries(cpu).map(([kind, used]) => [kind, (100 * used) / seconds]))
    );
  }

  /** The sample with the highest total, this moment's included. */
  async peakMb() {
    await this.#sample();
    return this.#peak;
  }

  stop() {
    clearInterval(this.#timer);
  }

  #cpuSoFar() {
    const processes = treesOf(this.#pids);
    return processes.length > 0 ? byKind(processes, ({ cpuSeconds }) => cpuSeconds) : undefined;
  }

  async #sample() {
    const processes = treesOf(this.#pids);
    for (const process of processes) process.mb = (await shareMb(process.pid)) ?? 0;
    const sample = byKind(processes, ({ mb }) => mb);
    if (sample.total > (this.#peak?.total ?? 0)) this.#peak = sample;
  }
}

/** Waits out what an earlier run left to do, such as logging, vacuuming and compiling. */
export async function untilQuiet(pids, longestMs) {
  for (let waited = 0; waited < longestMs; waited += QUIET.forMs) {
    const meter = new Meter(pids);
    await sleep(QUIET.forMs);
    if ((meter.cpuSeconds()?.total ?? 0) < (QUIET.cores * QUIET.forMs) / 1000) return;
  }
}
