import { Receiver } from '@hookyard/testing';
import { COSTLY_INPUTS } from '../deadlines/costly-inputs.js';
import { SERVERS } from '../deadlines/servers.js';
import { TIMERS } from '../deadlines/timers.js';

/** Upper bounds on wall-clock time. The tests cannot hold them, because test files share the machine. */
export async function measureDeadlines(rig, hookyard) {
  const deadlines = [];
  for (const measure of [...COSTLY_INPUTS, ...TIMERS, ...SERVERS]) {
    await rig.quiet();
    deadlines.push(...(await measure(hookyard).finally(() => Receiver.closeAll())));
  }
  return deadlines;
}
