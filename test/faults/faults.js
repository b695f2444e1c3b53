import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { leaseMs } from '../support/lease.js';
import { Group } from '../support/offsets.js';
import { fullDisk } from './full-disk.js';
import { MAILBOXES } from './producers.js';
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

/** Stops every instance of a service, and starts them again with their offsets set back. */
const rewind = (service) => async (rig, random) => {
  const instances = rig.of(service);
  await Promise.all(instances.map((instance) => rig.remove(instance)));
  await new Group(rig.env, service).setBack(random.between(100, 1000));
  await Promise.all(instances.map(({ services }) => rig.add(services)));
};

/** Faults in which nothing crashes and no connection breaks, so that no delivery may be repeated. */
export const GENTLE_FAULTS = {
  'rewind delivery': rewind('delivery'),
  'rewind renderer': rewind('renderer'),

  'restart delivery': (rig, random) => random.pick(rig.of('delivery')).process.restart('SIGTERM'),

  /** Their requests stay open for about as long as a first attempt may go without a row, some less and some more. */
  async 'slow endpoints'(_rig, random, { endpoints }) {
    for (const mailbox of random.shuffled(MAILBOXES).slice(0, 4))
      endpoints.delays.set(`/${mailbox}`, random.between(600, 2000));
    await sleep(4000);
    endpoints.delays.clear();
  },

  async 'hold and release'(rig, random, { webhooks }) {
    for (const id of random.shuffled(webhooks).slice(0, 4)) {
      await rig.json('PATCH', `/v1/webhooks/${id}`, { held: true });
      await sleep(random.between(0, 600));
      await rig.json('PATCH', `/v1/webhooks/${id}`, { held: false });
    }
  },

  async 'join and leave'(rig, random) {
    const service = random.pick(['renderer', 'delivery', 'flows', 'audit']);
    const [oldest] = rig.of(service);
    await rig.add(oldest.services);
    await rig.remove(oldest);
  },
};

/** Each resolves when its cause is over. Whatever is dead then is being started again, and nothing else is done for it. */
export const FAULTS = {
  ...GENTLE_FAULTS,
  ...Object.fromEntries(SERVICES.map((service) => [`kill ${service}`, kill(service)])),

  /** Every instance dies while an endpoint holds a request, which has been sent and cannot have been committed. */
  async 'kill delivery mid-send'(rig, _random, { endpoints }) {
    await once(endpoints.events, 'request');
    await Promise.all(rig.of('delivery').map(({ process }) => process.restart('SIGKILL')));
  },

  async 'freeze delivery'(rig, random) {
    const { pid } = random.pick(rig.of('delivery')).process.program;
    process.kill(pid, 'SIGSTOP');
    await sleep(leaseMs(rig.env, { timeoutSeconds: TIMEOUT_SECONDS }) + 2000);
    process.kill(pid, 'SIGCONT');
  },

  'kill Kafka': (rig, random) => rig.cluster.kill(0, random.between(0, 2000)),
  'kill Postgres': async (rig) => killServer(rig.postgres.primary.folder.file('postgres.pid')),
  'cut Kafka': (rig, random) => disturb(rig.cluster.relays, 'cut', random.between(50, 3000)),
  'cut Postgres': (rig, random) => disturb([rig.postgres.relay], 'cut', random.between(50, 3000)),
  'stall Kafka': (rig, random) => disturb(rig.cluster.relays, 'stall', random.between(3000, 13_000)),
  'stall Postgres': (rig, random) => disturb([rig.postgres.relay], 'stall', random.between(3000, 13_000)),

  /** The standby lacks some seconds of commits. The old primary is stopped, or stays up and takes no writes. */
  async 'promote a lagging standby'({ postgres }, random) {
    await postgres.addStandby();
    postgres.lag();
    await sleep(random.between(1000, 6000));
    await postgres.failOver({ demote: random.pick([true, false]) });
  },

  'read-only Postgres': ({ postgres }, random) =>
    postgres.readOnlySpell(() => sleep(random.between(3000, 8000))),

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

  'fill the disk': fullDisk,

  /** Its servers run on, and the next start must deal with them. */
  'kill Hookyard': (rig) => rig.process.restart('SIGKILL'),
};
