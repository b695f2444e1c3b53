import { SHORT_LEASES } from '../support/lease.js';
import { endure, LOAD, PATIENCE_MS } from './endure.js';
import { SERVICES, SplitRig } from './split-rig.js';
import { Trial } from './trial.js';

test(
  'two of each service: a rolling restart repeats and refuses nothing, and no fault breaks a promise',
  () =>
    Trial.run(new SplitRig({ env: SHORT_LEASES }), LOAD, async (trial) => {
      const { rig, ledger } = trial;
      for (const copy of [0, 1]) {
        const instances = SERVICES.map((service) => rig.of(service)[copy].process);
        expect(await Promise.all(instances.map((instance) => instance.restart('SIGTERM')))).toEqual(
          SERVICES.map(() => 0),
        );
        await trial.recovered();
      }
      const succeeded = ledger.arrivals.filter(({ status }) => status === 200);
      expect([ledger.refusals, succeeded.length]).toEqual([[], ledger.delivered.size]);
      expect((await rig.json('GET', '/v1/log?error=interrupted')).items).toEqual([]);

      await endure(trial, [
        ['slow endpoints', 'hold and release'],
        SERVICES.map((service) => `kill ${service}`),
        ['freeze delivery', 'stall Postgres'],
        ['kill Kafka', 'kill Postgres'],
        ['cut Kafka', 'cut Postgres'],
        ['stall Kafka'],
        ['promote a lagging standby'],
        ['join and leave'],
      ]);
    }),
  PATIENCE_MS,
);
