import { HUNDRED_WEBHOOKS } from './compared.js';

const STEADY = { seconds: 10, perSecond: 500 };

/** The latency of healthy endpoints, before and while 20 others hang with 100,000 deliveries waiting. */
export async function measureHanging(rig, hookyard) {
  const healthy = await rig.prepare(hookyard, HUNDRED_WEBHOOKS);
  // Otherwise only the first run would pay for opening connections, which would flatter the second.
  await rig.measure(healthy, { ...STEADY, seconds: 2 });
  const before = await rig.measure(healthy, STEADY);
  const pile = await rig.pileUp(hookyard, { webhooks: 20, deliveries: rig.scaled(100_000) });
  await rig.measure(healthy, { ...STEADY, seconds: 2 });
  return { ...pile, before, after: await rig.measure(healthy, STEADY) };
}
