import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SHORT_SESSION } from '../support/installation.js';
import { LOAD, PATIENCE_MS } from './endure.js';
import { SERVICES, SplitRig } from './split-rig.js';
import { Trial } from './trial.js';

test(
  'the checker catches a build that commits offsets before its write',
  () => {
    const env = {
      ...SHORT_SESSION,
      NODE_OPTIONS: `--import ${JSON.stringify(resolve('test/faults/early-commit.js'))}`,
    };
    const rig = new SplitRig({ layout: [SERVICES], copies: 1, env });
    return Trial.run(rig, LOAD, async (trial) => {
      const [{ process: hookyard }] = rig.instances;
      const acknowledged = trial.ledger.acknowledged.size;
      rig.postgres.relay.cut();
      while (trial.ledger.acknowledged.size < acknowledged + 200) await sleep(50);
      await hookyard.restart('SIGKILL');
      rig.postgres.relay.mend();
      await hookyard.ready();
      // What comes after the crash is delivered, so what is still missing then was skipped.
      const { name } = trial.ledger.offer('http');
      await rig.json('POST', '/v1/events', {
        type: 'document.processed',
        mailbox: 'a',
        document: name,
        data: {},
      });
      while (!trial.ledger.delivered.has(name)) await sleep(50);
      expect((await trial.verdict(5000)).broken.lost.length).toBeGreaterThan(50);
    });
  },
  PATIENCE_MS,
);
