import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { leaseMs } from '../support/lease.js';
import { pidIn } from './rig.js';
import { SERVICES } from './split-rig.js';

export const TIMEOUT_SECONDS = 10;

/** A server that the rig started, and its children: each of Postgres's has a process group of its own. */
function killServer(pidFile) {
  const pid = pidIn(pidFile);
  const family = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  for (const [victim] of family.filter((pair) => pair.includes(pid))) {
    try {
      process.kill(victim, 'SIGKILL');
    } catch {
      // It saw the others die, and left.
    }
  }
}

async function disturb(relays, how, ms) {
  for (const relay of relays) relay[how]();
  await sleep(ms);
  for (const relay of relays) relay.mend();
}

const kill = (service) => (rig, random) => random.pick(rig.of(service)).process.restart('SIGKILL');

/** Each resolves when its cause is over. Whatever is dead then is being started again, and nothing else is done for it. */
export const FAULTS = {
  ...Object.fromEntries(SERVICES.map((service) => [`kill ${service}`, kill(service)])),

  async 'freeze delivery'(rig, random) {
    const { pid } = random.pick(rig.of('delivery')).process.program;
    process.kill(pid, 'SIGSTOP');
    await sleep(leaseMs(rig.env, { timeoutSeconds: TIMEOUT_SECONDS }) + 2000);
    process.kill(pid, 'SIGCONT');
  },

  'kill Kafka': (rig, random) => rig.cluster.kill(0, random.between(0, 2000)),
  'kill Postgres': async (rig) => killServer(rig.folder.file('postgres.pid')),
  'cut Kafka': (rig, random) => disturb(rig.cluster.relays, 'cut', random.between(50, 3000)),
  'cut Postgres': (rig, random) => disturb([rig.postgresRelay], 'cut', random.between(50, 3000)),
  'stall Kafka': (rig, random) => disturb(rig.cluster.relays, 'stall', random.between(3000, 13_000)),
  'stall Postgres': (rig, random) => disturb([rig.postgresRelay], 'stall', random.between(3000, 13_000)),

  async 'join and leave'(rig, random) {
    const service = random.pick(['renderer', 'delivery', 'flows', 'audit']);
    const [oldest] = rig.of(service);
    await rig.add(oldest.services);
    await rig.remove(oldest);
  },

  /** The broker stays dead until the others have had to take over. */
  async 'kill a leader'(rig, random) {
    const topic = random.pick(['document.processed', 'delivery.requested', 'registry.changed']);
    await rig.cluster.kill(await rig.cluster.leaderOf(topic), random.between(8000, 12_000));
  },

  /** It hands its partitions over at once, so that writes under way find their leader gone and another in its place. */
  'stop a leader': async (rig) =>
    rig.cluster.kill(await rig.cluster.leaderOf('delivery.attempted'), 0, 'SIGTERM'),

  async 'kill everything'(rig) {
    const restarted = rig.process.restart('SIGKILL');
    for (const name of ['kafka.pid', 'postgres.pid']) killServer(join(rig.path, name));
    await restarted;
  },

  /** Its servers run on, and the next start must deal with them. */
  'kill Hookyard': (rig) => rig.process.restart('SIGKILL'),
};
