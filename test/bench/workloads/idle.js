import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../load/clock.js';
import { Meter } from '../usage/meter.js';

/** The share of one core that each kind of process takes with nothing to do. */
export async function measureIdle(rig, hookyard) {
  await rig.quiet();
  const start = now();
  const meter = new Meter(hookyard.pids);
  await sleep(rig.scaled(15_000));
  const seconds = (now() - start) / 1000;
  const shares = Object.entries(meter.cpuSeconds() ?? {}).map(([kind, cpu]) => [kind, (100 * cpu) / seconds]);
  return { percentOfCore: Object.fromEntries(shares), memoryMb: await meter.peakMb() };
}
