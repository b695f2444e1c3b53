// These stop a server, so each runs an installation of its own.
import { rm } from 'node:fs/promises';
import { eventually, HOOKYARD, Program, temporaryFolder } from '@hookyard/testing';
import { flood } from '../../faults/flood.js';
import { SERVICES, SplitRig } from '../../faults/split-rig.js';
import { Trial } from '../../faults/trial.js';
import { deadline, timed } from './deadline.js';

async function secondStart() {
  const folder = await temporaryFolder();
  const startAndStop = async () => {
    const program = new Program([HOOKYARD, 'serve'], { HOOKYARD_DATA_DIR: folder });
    return timed(() => program.ready()).finally(() => program.stop());
  };
  try {
    await startAndStop();
    return [deadline('a second start, with its embedded servers', await startAndStop(), 20_000)];
  } finally {
    await rm(folder, { recursive: true });
  }
}

function withoutKafka() {
  const rig = new SplitRig({ layout: [SERVICES], copies: 1 });
  return Trial.run(rig, { seed: 1, perSecond: 80 }, async (trial) => {
    const [relay] = rig.cluster.relays;
    let slowest = 0;
    for (const how of ['cut', 'stall']) {
      relay[how]();
      await eventually(async () => {
        if ((await rig.call('GET', '/readyz')).status !== 503) throw new Error('It is still ready.');
      });
      for (const { ms } of await flood(rig, trial.producers.link, 12_000)) slowest = Math.max(slowest, ms);
      relay.mend();
      await trial.recovered();
    }
    return [deadline('the slowest answer to 200 callers while Kafka is away', slowest, 7000)];
  });
}

export const SERVERS = [secondStart, withoutKafka];
