import { Outage, webhookDefaults } from '@hookyard/contracts';
import { Log } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import { lookTimes } from '../batches/look-times.js';
import { orderKeyOf } from '../holding/order-keys.js';
import { Reconciler } from '../holding/reconciler.js';
import { Scheduler } from '../lanes/scheduler.js';
import { FinishResender } from '../tasks/finish-resender.js';
import { trackFinishes } from '../tasks/finishes.js';
import { isOfTask, isResentData } from '../tasks/task-changes.js';
import { type Arrival, enqueue } from './enqueue.js';
import type { Job } from './job.js';
import { untilStored } from './until-stored.js';

interface FreshJobs {
  jobs: Job[];
  started: boolean;
}

function arrivalOf(job: Job, started: boolean): Arrival {
  const { delivery, values, failure, taskKey, via, traceparent, body, orderKey, leaseEnd } = job;
  return {
    delivery,
    values,
    failure,
    taskKey,
    via,
    traceparent,
    body,
    orderKey,
    leaseEnd: started ? leaseEnd : null,
  };
}

/** Adds rows to the queue, one statement at a time, so that they keep the order in which they were asked for. */
@Injectable()
export class QueueWriter {
  private last: Promise<unknown> = Promise.resolve();
  /** The fresh jobs that the last statement in line will write, for as long as more can join them. */
  private gathering: FreshJobs[] | undefined;
  private readonly rowWrites = new WeakMap<Job, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly scheduler: Scheduler,
    private readonly reconciler: Reconciler,
    private readonly finishResender: FinishResender,
    @Inject(Log) private readonly log: Log,
  ) {
    scheduler.on('store', (jobs, started) => this.storeFresh({ jobs, started }));
  }

  /** Queues deliveries that the scheduler did not take. */
  add(arrivals: Arrival[]): Promise<void> {
    const [now, { server }] = [Date.now(), this.database];
    const askedOf = server.current;
    this.gathering = undefined;
    return this.inTurn(() => {
      // The new server may lack earlier rows. Those are read again first, so that these do not overtake them.
      if (server.current !== askedOf) throw new Outage('Postgres', new Error('it has been replaced'));
      return this.write(arrivals, now);
    });
  }

  /** Resolves once the job has its row. Only one that started fresh may have to wait for that. */
  async rowOf(job: Job): Promise<void> {
    await this.rowWrites.get(job);
  }

  /** Resolves once all that has been asked for so far is written. */
  async idle(): Promise<void> {
    await this.last;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.last.then(work);
    this.last = done.catch(() => undefined);
    return done;
  }

  private storeFresh(fresh: FreshJobs): void {
    if (!this.gathering) {
      const [gathered, now] = [(this.gathering = []) as FreshJobs[], Date.now()];
      void this.inTurn(() => this.writeFresh(gathered, now));
    }
    this.gathering.push(fresh);
    if (fresh.started) for (const job of fresh.jobs) this.rowWrites.set(job, this.last);
  }

  private async writeFresh(gathered: FreshJobs[], now: number): Promise<void> {
    if (this.gathering === gathered) this.gathering = undefined;
    const arrivals = gathered.flatMap(({ jobs, started }) => jobs.map((job) => arrivalOf(job, started)));
    await untilStored(() => this.write(arrivals, now), this.log);
    for (const { jobs, started } of gathered) this.scheduler.stored(jobs, started);
  }

  private async write(wanted: Arrival[], now: number): Promise<void> {
    const arrivals = wanted.filter((arrival) => !this.view.erasures.coverRequest(arrival));
    if (arrivals.length > 0) await this.insert(arrivals, now);
    const lookAt = lookTimes(arrivals, (id) => this.view.webhook(id)?.batch, now);
    for (const arrival of arrivals) {
      const { webhook } = arrival.delivery;
      // If `ordered` changed since the key was chosen, the reconciler may have missed this row when it changed the others.
      if (arrival.orderKey !== orderKeyOf(arrival, (this.view.webhook(webhook) ?? webhookDefaults).ordered))
        this.reconciler.recomputeOrderKeys(webhook);
      if (arrival.leaseEnd === null) this.reconciler.noteRow(arrival.delivery, lookAt.get(webhook) ?? now);
    }
    if (arrivals.some(isResentData)) this.finishResender.wake();
  }

  /** Only a batch that has a task's deliveries needs a transaction. */
  private insert(arrivals: Arrival[], now: number): Promise<unknown> {
    const { database } = this;
    if (!arrivals.some(isOfTask)) return enqueue(database, arrivals, now);
    return database.transaction(async (sql) => {
      const queued = await enqueue({ name: database.name, query: sql.query.bind(sql) }, arrivals, now);
      const added = arrivals.filter(({ delivery }) => queued.has(delivery.id));
      await trackFinishes(sql, added, now);
    });
  }
}
