import { HUNDRED_WEBHOOKS } from './compared.js';

async function measureSpread(rig, hookyard, layout) {
  const prepared = await rig.prepare(hookyard, layout);
  await rig.measure(prepared, { seconds: 4 });
  return rig.measure(prepared, { seconds: 8 });
}

/** Throughput with events spread over 100 webhooks in 10 accounts, and then over 10,000 in 1,000. */
export async function measureTenants(rig, hookyard) {
  const many = { accounts: rig.scaled(1000), webhooksEach: 10 };
  const before = await measureSpread(rig, hookyard, HUNDRED_WEBHOOKS);
  const after = await measureSpread(rig, hookyard, many);
  return { accounts: many.accounts, webhooks: many.accounts * many.webhooksEach, before, after };
}
