import { Scheduler } from '../../apps/delivery/src/lanes/scheduler.js';

/** A clock that runs its alarms in order, as fast as it can. */
export class FakeClock {
  time = 1_000_000;
  alarms = [];

  now() {
    return this.time;
  }

  alarm(at, callback) {
    const alarm = { at: Math.ceil(at), callback };
    this.alarms.splice(this.alarms.findLastIndex((other) => other.at <= alarm.at) + 1, 0, alarm);
    return () => void (alarm.callback = () => undefined);
  }

  async run(until = Infinity) {
    while (this.alarms.length > 0 && this.alarms[0].at <= until) {
      const { at, callback } = this.alarms.shift();
      this.time = Math.max(this.time, at);
      callback();
      // Promises that the callback resolved are seen before time moves on.
      await undefined;
    }
  }
}

/**
 * Plays all that surrounds a scheduler: the queue, its writer, the dispatcher, the reconciler and the endpoints. `lanes`
 * has each webhook's limits, and `endpoint(job)` says how long its attempt takes and whether it is to be retried.
 * `delay()` is how long each step in Postgres or Kafka takes.
 */
export class World {
  clock = new FakeClock();
  rows = new Map();
  /** The ids whose last outcome is recorded. */
  finished = [];
  starts = [];
  open = new Set();
  givenBack = new Set();
  everStored = new Set();
  #writerFreeAt = 0;
  #dispatching = false;
  #cancelSleep = () => undefined;

  constructor({ lanes, endpoint, delay }) {
    Object.assign(this, { lanes, endpoint, delay });
    this.scheduler = new Scheduler(this.clock, (webhook) => lanes[webhook])
      .on('start', (job) => this.#start(job))
      .on('giveBack', (job) => this.#giveBack(job))
      .on('store', (jobs, started) => this.#write(jobs, started, () => this.scheduler.stored(jobs, started)))
      .on('lease', () => this.#wake())
      .on('reconcile', () => this.#after(delay(), () => this.#reconcile()));
    this.assign();
  }

  assign() {
    this.scheduler.assigned(() => true, new Map());
  }

  /** Hands in a batch, and calls back once its rows are written. An `ordered` lane's deliveries always get rows. */
  arrive(batch, done = () => undefined) {
    const arrivals = batch.map(({ id, webhook, size = 100 }) => ({
      delivery: { id, webhook },
      body: { length: size },
    }));
    const rows = this.scheduler.arrived(arrivals, (arrival, dueAt) =>
      this.lanes[arrival.delivery.webhook].ordered ? undefined : { ...arrival, dueAt, attemptNumber: 1 },
    );
    if (rows.length > 0) this.#write(rows, false, done);
    else done();
  }

  #after(ms, callback) {
    return this.clock.alarm(this.clock.now() + ms, callback);
  }

  #afterWrites(callback) {
    this.clock.alarm(Math.max(this.#writerFreeAt, this.clock.now()), callback);
  }

  #write(jobs, leased, done) {
    const dueAt = this.clock.now();
    this.#writerFreeAt = Math.max(this.#writerFreeAt, dueAt) + this.delay();
    this.#afterWrites(() => {
      for (const { delivery, body } of jobs) {
        this.rows.set(delivery.id, { delivery, body, dueAt, leased, attempts: leased ? 1 : 0 });
        this.everStored.add(delivery.id);
        if (!leased) this.scheduler.rowDue(delivery.webhook, dueAt);
      }
      done();
    });
  }

  #start(job) {
    const { id, webhook } = job.delivery;
    this.open.add(job);
    const inFlight = [...this.open].filter(({ delivery }) => delivery.webhook === webhook).length;
    this.starts.push({ id, webhook, at: this.clock.now(), inFlight, attemptNumber: job.attemptNumber });
    const { ms, retryInMs, ending = 'answered' } = this.endpoint(job);
    this.#after(ms, () => {
      this.open.delete(job);
      const isRetried = retryInMs !== undefined;
      if (this.scheduler.ended(job, ending, isRetried))
        return this.#afterWrites(() => this.#settle(job, isRetried ? this.clock.now() + retryInMs : null));
      this.#after(this.delay(), () => {
        this.finished.push(id);
        this.scheduler.recorded([id]);
      });
    });
  }

  #giveBack(job) {
    this.givenBack.add(job.delivery.id);
    this.rows.get(job.delivery.id).attempts--;
    this.#settle(job, job.dueAt);
  }

  #settle({ delivery: { id, webhook } }, dueAt) {
    this.#after(this.delay(), () => {
      if (dueAt === null) {
        this.rows.delete(id);
        this.finished.push(id);
        if (this.lanes[webhook].ordered) this.scheduler.rowDue(webhook, 0);
      } else {
        Object.assign(this.rows.get(id), { dueAt, leased: false });
        this.scheduler.rowDue(webhook, dueAt);
      }
    });
  }

  #reconcile() {
    for (const { webhook, marks } of this.scheduler.staleLanes()) this.scheduler.reconciled(webhook, marks);
  }

  #wake() {
    if (this.#dispatching) return;
    this.#cancelSleep();
    this.#cancelSleep = this.#after(0, () => this.#dispatch());
  }

  #dispatch() {
    const { rooms, nextAt } = this.scheduler.beginLeases(2);
    if (rooms.length === 0) {
      if (nextAt < Infinity) this.#cancelSleep = this.clock.alarm(nextAt, () => this.#dispatch());
      return;
    }
    this.#dispatching = true;
    const leases = rooms.map((room) => [room.webhook, ...this.#lease(room)]);
    this.#after(this.delay(), () => {
      this.#dispatching = false;
      for (const [webhook, jobs, next] of leases) this.scheduler.endLease(webhook, jobs, next);
      this.#wake();
    });
  }

  /** Does what the statement in `lease.ts` does. */
  #lease({ webhook, room, bytes, idle }) {
    const own = [...this.rows.values()].filter(({ delivery }) => delivery.webhook === webhook);
    const waiting = own.slice(0, this.lanes[webhook].ordered ? 1 : Infinity).filter(({ leased }) => !leased);
    const jobs = [];
    let total = 0;
    for (const row of waiting.sort((a, b) => a.dueAt - b.dueAt)) {
      const { delivery, body, dueAt } = row;
      const fits = (total += body.length) <= bytes || (idle && jobs.length === 0);
      if (dueAt > this.clock.now() || jobs.length === room || !fits)
        return [jobs, { dueAt, size: body.length }];
      row.leased = true;
      jobs.push({ delivery, body, dueAt, attemptNumber: ++row.attempts });
    }
    return [jobs, undefined];
  }
}
