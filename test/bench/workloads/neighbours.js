import { setTimeout as sleep } from 'node:timers/promises';
import { Receiver, TestFlow } from '@hookyard/testing';
import { BUSY_ACCOUNTS } from '../../support/busy-accounts.js';
import { Child } from '../load/child.js';
import { now } from '../load/clock.js';

/** The program runs in a small heap, and prints its stalls. */
export const NEIGHBOUR_FLAGS = [
  '--max-old-space-size=512',
  `--import=${new URL('../usage/stall-watch.js', import.meta.url)}`,
];

async function prepareBystander(hookyard, url) {
  const tenant = await hookyard.tenant();
  await tenant.webhook(url, { trigger: 'event', eventTypes: ['plain.sent'] });
  await tenant.webhook(url, { trigger: 'event', eventTypes: ['shaped.sent'], transform: '{"n": n}' });
  const flow = await TestFlow.create(tenant.api, [
    { type: 'compute', column: 'twice', expression: 'n * 2' },
    { type: 'table', table: 't', mode: 'append' },
    { type: 'emit', mailbox: 'invoices', eventType: 'plain.sent' },
  ]);
  return { url: hookyard.url, key: tenant.api.key, link: flow.url };
}

/** What a quiet account sees while nothing else happens, and then beside each thing that a busy account can do. */
export async function measureNeighbours(rig, hookyard) {
  const bystander = new Child(new URL('../load/bystander.js', import.meta.url));
  try {
    const target = await prepareBystander(hookyard, await bystander.call('listen'));
    const beside = async (act) => {
      await rig.quiet();
      await bystander.call('start', target);
      const [printed, start] = [hookyard.output.length, now()];
      await act();
      const seconds = (now() - start) / 1000;
      const p99Ms = await bystander.call('stop');
      const stalls = Array.from(hookyard.output.slice(printed).matchAll(/^stalled (\d+) ms$/gm), ([, ms]) =>
        Number(ms),
      );
      return { seconds, p99Ms, stallMs: Math.max(0, ...stalls) };
    };
    const rest = () => sleep(rig.scaled(10_000));
    await beside(rest);
    const [quiet, busy] = [await beside(rest), []];
    for (const { title, prepare } of Object.values(BUSY_ACCOUNTS)) {
      const at = { tenant: await hookyard.tenant(), receiver: await Receiver.start(), url: hookyard.url };
      busy.push({ title, ...(await beside(await prepare({ ...at, scaled: (count) => rig.scaled(count) }))) });
      await Receiver.closeAll();
    }
    return { quiet, busy };
  } finally {
    bystander.stop();
    await Receiver.closeAll();
  }
}
