import { endure, LOAD, PATIENCE_MS } from './endure.js';
import { SERVICES, SplitRig } from './split-rig.js';
import { Trial } from './trial.js';

test(
  'three brokers lose a leader',
  () =>
    Trial.run(new SplitRig({ brokers: 3, layout: [SERVICES] }), LOAD, (trial) =>
      endure(trial, [['stop a leader'], ['kill a leader']]),
    ),
  PATIENCE_MS,
);
