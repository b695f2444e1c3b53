import { Log, Settings, Tracing } from '@hookyard/platform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Destinations } from '../destinations/destinations.js';
import { queueMailboxOf, dispositionOf } from '../holding/disposition.js';
import { Scheduler } from '../lanes/scheduler.js';
import type { Ending } from '../lanes/throttle.js';
import { Recorder } from '../outcomes/recorder.js';
import {
  attempted,
  brokenOff,
  erased,
  failedUnsent,
  type JobResult,
  needsRow,
  requeued,
} from '../outcomes/results.js';
import type { Job } from '../queue/job.js';
import { QueueWriter } from '../queue/queue-writer.js';
import { nextStep } from '../retry/next-step.js';
import { policyOf } from '../retry/policy.js';
import { DeliveryMetrics } from '../status/delivery-metrics.js';
import { StartGate } from './start-gate.js';
import { Timing } from './timing.js';

/** Makes an attempt for each job that the scheduler starts, with the settings that its webhook has at that moment. */
@Injectable()
export class Attempts implements OnApplicationShutdown {
  private readonly running = new Set<Job>();
  private onAllEnded = (): void => undefined;

  constructor(
    private readonly view: RegistryView,
    private readonly scheduler: Scheduler,
    private readonly destinations: Destinations,
    private readonly writer: QueueWriter,
    private readonly recorder: Recorder,
    private readonly timing: Timing,
    private readonly metrics: DeliveryMetrics,
    private readonly tracing: Tracing,
    @Inject(Settings) private readonly settings: Settings,
    @Inject(Log) private readonly log: Log,
  ) {
    const gate = new StartGate((job) => void this.run(job));
    scheduler.on('start', (job) => {
      this.running.add(job);
      gate.add(job);
    });
    scheduler.on('giveBack', (job) => recorder.record(requeued(job), writer.rowOf(job)));
  }

  async onApplicationShutdown(): Promise<void> {
    if (this.running.size > 0) await new Promise<void>((resolve) => (this.onAllEnded = resolve));
    await this.recorder.idle();
    await this.destinations.close();
  }

  private async run(job: Job): Promise<void> {
    const [result, ending] = await this.attempt(job).catch((error: unknown): [JobResult, Ending] => {
      this.log.error(
        { err: error, delivery: job.delivery.id },
        'An attempt broke off. It is made again later.',
      );
      return [brokenOff(job), 'unsent'];
    });
    const hasRow = this.scheduler.ended(job, ending, needsRow(result));
    this.recorder.record(result, hasRow ? this.writer.rowOf(job) : null);
    this.running.delete(job);
    if (this.running.size === 0) this.onAllEnded();
  }

  private async attempt(job: Job): Promise<[JobResult, Ending]> {
    const { delivery, failure } = job;
    const webhook = this.view.webhook(delivery.webhook);
    const at = Date.now();
    if (this.isErased(job)) return [erased(job), 'unsent'];
    if (
      !webhook ||
      dispositionOf(webhook, queueMailboxOf(delivery)).to !== 'send' ||
      this.timing.settledBy(webhook, at) > job.leaseEnd
    )
      return [requeued(job), 'unsent'];
    const span = this.tracing.start('attempt', job.traceparent);
    const prepared = failure ?? (await this.destinations.of(webhook).prepare(job, at, span.traceparent));
    const facts: Record<string, string | number | undefined> = {
      'hookyard.delivery': delivery.id,
      'hookyard.webhook': webhook.id,
      'hookyard.attempt': job.attemptNumber,
    };
    if ('error' in prepared) {
      span.end(facts, prepared.error);
      return [failedUnsent(job, prepared, at), 'unsent'];
    }
    const outcome = await prepared.send();
    const now = Date.now();
    facts['http.response.status_code'] = outcome.responseStatus ?? undefined;
    span.end(facts, outcome.error);
    this.metrics.noteAttempt(job, outcome.error, at, now);
    const ending = outcome.kind === 'unreachable' || outcome.kind === 'unanswered' ? 'timed_out' : 'answered';
    if (this.isErased(job)) return [erased(job), ending];
    // An attempt outlives its lease only if this process was frozen, so a lack of an answer is then not the endpoint's fault.
    if (now > job.leaseEnd && outcome.error !== null && outcome.responseStatus === null)
      return [requeued(job), ending];
    const policy = policyOf(webhook, job, this.settings.HOOKYARD_RETRY_DELAYS);
    const next = nextStep(outcome, job.failedAttempts, policy, now);
    return [
      attempted(job, { webhook, url: prepared.address, at, durationMs: now - at, outcome, next }),
      ending,
    ];
  }

  private isErased(job: Job): boolean {
    return this.view.erasures.coverRequest(job);
  }
}
