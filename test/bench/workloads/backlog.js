import { highestResidentMb } from '../usage/processes.js';

const FLAT_OUT = { seconds: 8 };

/** A healthy endpoint's throughput, before and while 1,000,000 deliveries wait for 100 that hang. */
export async function measureBacklog(rig, hookyard) {
  const healthy = await rig.prepare(hookyard);
  const before = await rig.measure(healthy, FLAT_OUT);
  const peakBeforeMb = await highestResidentMb(hookyard.pid);
  const pile = await rig.pileUp(hookyard, { webhooks: 100, deliveries: rig.scaled(1_000_000) });
  const after = await rig.measure(healthy, FLAT_OUT);
  return { ...pile, before, after, peakBeforeMb, peakMb: await highestResidentMb(hookyard.pid) };
}
