import { Meter, untilQuiet } from '../usage/meter.js';
import { assertIntact } from './arrivals.js';
import { Child } from './child.js';
import { now } from './clock.js';

/** Every run has numbers of its own, so that no id repeats and a straggler is known as one. */
const EVENTS_A_RUN = 10_000_000;
const LAYOUT = { accounts: 1, webhooksEach: 1, fanOut: false, delay: 0, payload: 'small', via: 'single' };
const BATCHED = { batch: 100, callers: 4 };
const LOADS = { single: { batch: 1, callers: 64 }, batches: BATCHED, kafka: BATCHED };

/** The load generator and the receiver, and one measured run between them. */
export class Rig {
  /** The contenders that are running. A run starts once all of them are quiet. */
  contenders = new Set();
  #generator = new Child(new URL('generator.js', import.meta.url));
  #receiver = new Child(new URL('receiver.js', import.meta.url), {
    onNews: (count) => this.#generator.tell('arrived', count),
  });
  #url = this.#receiver.call('listen');
  #runs = 0;
  #outsiders;

  /** `outsiders` are the processes of peers that run on their own, and so stay up when they are not contenders. */
  constructor(scale, outsiders) {
    this.scale = scale;
    this.#outsiders = outsiders;
  }

  scaled(count) {
    return Math.ceil(count * this.scale);
  }

  /** Makes the accounts and webhooks of a layout in a contender. */
  async prepare(contender, given = {}) {
    const layout = { ...LAYOUT, ...given };
    const { accounts, webhooksEach, delay } = layout;
    const url = await this.#url;
    const urls = Array.from({ length: accounts }, (_, account) =>
      Array.from({ length: webhooksEach }, (_, n) => `${url}/${delay}/${account * webhooksEach + n}`),
    );
    return { contender, layout, target: await contender.prepare(urls, layout) };
  }

  /** Offers load for `seconds`, flat out or at `perSecond`, and waits for all of it to arrive and be logged. */
  async measure({ contender, layout, target }, { seconds, ...load }) {
    const { payload, fanOut, accounts, webhooksEach, via } = layout;
    const plan = { first: this.#nextFirst(), payload, fanOut, webhooks: accounts * webhooksEach };
    await this.quiet();
    const before = await contender.counters?.();
    const perEvent = await this.#receiver.call('expect', plan);
    const since = new Date();
    // Reading a process's memory can hold it up for some milliseconds, which a latency run must not see.
    const meter = new Meter(contender.pids, { sampling: !load.perSecond });
    const own = new Meter([this.#generator.pid, this.#receiver.pid]);
    const others = new Meter(this.#pids.filter((pid) => !contender.pids.includes(pid)));
    const run = { target, ...plan, ...LOADS[via], perEvent, outstanding: 1000, ...load };
    try {
      const due = await this.#generator.call('run', { ...run, seconds: seconds * this.scale });
      const deliveries = due.length * perEvent;
      const whole = await this.#receiver.call('drain', deliveries);
      const loggedAt = whole ? await contender.logged?.(target, since, deliveries) : undefined;
      const [cpu, loadCpu] = [meter.cpuSeconds(), own.cpuSeconds()];
      const othersPercentOfCore = others.percentOfCore()?.total;
      const { faults, lastAt, ...latency } = await this.#receiver.call('verdict', due);
      assertIntact(faults, contender);

      const rateUntil = (end) => deliveries / ((end - due[0]) / 1000);
      const perThousand = (seconds) => (seconds / deliveries) * 1000;
      return {
        deliveries,
        offeredPerSecond: load.perSecond,
        perSecond: rateUntil(Math.max(lastAt, loggedAt ?? 0)),
        receivedPerSecond: rateUntil(lastAt),
        loggedPerSecond: loggedAt && rateUntil(Math.max(lastAt, loggedAt)),
        ...latency,
        byteForByte: faults.rewritten === 0,
        repeated: faults.repeated,
        cpuSecondsPer1000:
          cpu && Object.fromEntries(Object.entries(cpu).map(([k, s]) => [k, perThousand(s)])),
        loadCpuSecondsPer1000: loadCpu && perThousand(loadCpu.total),
        othersPercentOfCore,
        peakMb: await meter.peakMb(),
        ...(await contender.costsSince?.(before, deliveries)),
      };
    } finally {
      meter.stop();
    }
  }

  /** Hands in events for endpoints that never answer, and waits until the contender has queued and logged them all. */
  async pileUp(contender, { webhooks, deliveries }) {
    const layout = { webhooksEach: webhooks, fanOut: true, delay: 'never', via: 'batches' };
    const { target } = await this.prepare(contender, layout);
    const events = Math.ceil(deliveries / webhooks);
    const start = now();
    await this.#generator.call('run', {
      target,
      first: this.#nextFirst(),
      payload: 'small',
      ...BATCHED,
      events,
      perEvent: webhooks,
      seconds: Infinity,
      outstanding: Infinity,
    });
    await contender.queued(target, events * webhooks);
    const fillSeconds = (now() - start) / 1000;
    return { waiting: events * webhooks, fillSeconds, hangingRequests: await this.#receiver.call('hanging') };
  }

  /** Node's compiler is still at work after 8 s, and would count against a rate that is meant to be sustained. */
  async warmUp(contender) {
    await this.measure(await this.prepare(contender), { seconds: 20 });
  }

  quiet() {
    return untilQuiet(this.#pids, Math.min(15_000, this.scaled(15_000)));
  }

  stop() {
    this.#generator.stop();
    this.#receiver.stop();
  }

  get #pids() {
    return [...this.#outsiders, ...[...this.contenders].flatMap(({ pids }) => pids)];
  }

  #nextFirst() {
    return ++this.#runs * EVENTS_A_RUN;
  }
}
