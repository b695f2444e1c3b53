// At least 170,000 events through at least 70 faults. docs/reliability.md has the method.
import { parseArgs } from 'node:util';
import { SmallDisk } from '@hookyard/testing';
import { EmbeddedRig } from './embedded-rig.js';
import { SENT } from './ledger.js';
import { SERVICES, SplitRig } from './split-rig.js';
import { Trial } from './trial.js';

const options = { seed: { type: 'string', default: '1' }, only: { type: 'string', default: '' } };
const { seed, only } = parseArgs({ options }).values;
const PER_SECOND = 150;

const KILLS = SERVICES.map((service) => `kill ${service}`);
const OUTAGES = [
  'promote a lagging standby',
  'read-only Postgres',
  'kill Kafka',
  'kill Postgres',
  'cut Kafka',
  'cut Postgres',
  'stall Kafka',
  'stall Postgres',
];

/** These come first, because the run fails on any repeat before its first crash. */
const GENTLE_ROUNDS = [
  ['slow endpoints', 'hold and release'],
  ['slow endpoints', 'restart delivery'],
  ['rewind delivery'],
  ['rewind renderer', 'hold and release'],
];

/** Three times over, every service is killed, during an outage of every kind or while instances come and go. */
function splitRounds(random) {
  const rounds = [['freeze delivery']];
  for (let pass = 0; pass < 3; pass++) {
    const kills = random.shuffled(KILLS);
    rounds.push(
      ['join and leave'],
      ['kill delivery mid-send', 'slow endpoints'],
      ...random.shuffled(OUTAGES).map((outage, index) => [outage, ...kills.slice(index, index + 1)]),
    );
  }
  return [...GENTLE_ROUNDS, ...random.shuffled(rounds)];
}

const STAGES = {
  'split, one broker': { rig: () => new SplitRig(), events: 130_000, rounds: splitRounds },
  'split, three brokers': {
    rig: () => new SplitRig({ brokers: 3 }),
    events: 25_000,
    rounds: () => ['kill', 'stop', 'kill', 'stop', 'kill'].map((how) => [`${how} a leader`]),
  },
  embedded: {
    rig: () => new EmbeddedRig({ smallDisk: true }),
    events: 15_000,
    rounds: () => [
      ['kill everything'],
      ['fill the disk'],
      ['kill Hookyard'],
      ['fill the disk', 'kill everything'],
    ],
  },
};

async function endure(trial, { events, rounds }) {
  const planned = rounds(trial.random.fork('plan'));
  for (let n = 0; n < planned.length || trial.ledger.of(...SENT).length < events; n++) {
    const { faults, recoveryMs } = await trial.round(...planned[n % planned.length]);
    console.log(`  ${faults.join(' and ')}: recovered in ${(recoveryMs / 1000).toFixed(1)} s`);
  }
  return trial.verdict();
}

const obstacle = SmallDisk.obstacle();
if (obstacle && 'embedded'.includes(only)) throw new Error(`The last stage fills a small disk. ${obstacle}`);

const results = {};
for (const [name, stage] of Object.entries(STAGES).filter(([title]) => title.includes(only))) {
  console.log(`${name}, seed ${seed}`);
  const rig = stage.rig();
  // Its processes are in groups of their own, which a Ctrl-C does not reach.
  process.removeAllListeners('SIGINT').once('SIGINT', () => rig.destroy().finally(() => process.exit(130)));
  const { broken, errors, ...figures } = await Trial.run(rig, { seed, perSecond: PER_SECOND }, (trial) =>
    endure(trial, stage),
  );
  results[name] = { ...figures, lost: broken.lost?.length ?? 0 };
  console.log(results[name]);
  for (const [promise, names] of Object.entries({ ...broken, ...(errors.length > 0 && { errors }) })) {
    console.error(`${promise}: ${names.length}, such as ${names.slice(0, 5).join(', ')}`);
    process.exitCode = 1;
  }
}
console.table(results);
console.log(process.exitCode ? 'A promise was broken.' : 'Every promise held.');
