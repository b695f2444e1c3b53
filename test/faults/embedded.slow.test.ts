import { EmbeddedRig } from './embedded-rig.js';
import { endure, LOAD, PATIENCE_MS } from './endure.js';
import { Trial } from './trial.js';

test(
  'the whole embedded installation is killed',
  () => Trial.run(new EmbeddedRig(), LOAD, (trial) => endure(trial, [['kill everything']])),
  PATIENCE_MS,
);
