import { setTimeout as sleep } from 'node:timers/promises';
import { Meter } from '../usage/meter.js';

/** The share of one core that each kind of process takes with nothing to do. */
export async function measureIdle(rig, hookyard) {
  await rig.quiet();
  const meter = new Meter(hookyard.pids);
  await sleep(rig.scaled(15_000));
  return { percentOfCore: meter.percentOfCore() ?? {}, memoryMb: await meter.peakMb() };
}
