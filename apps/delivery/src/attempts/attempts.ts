import { retryThroughOutage } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import { deliveryAttempted, type WebhookState } from '@hookyard/contracts';
import { Endpoint } from '@hookyard/endpoint';
import { Log, Settings, Tracing, Vault } from '@hookyard/platform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { queueMailboxOf, dispositionOf } from '../holding/disposition.js';
import { Sender } from '../http/sender.js';
import type { Lane } from '../lanes/lane.js';
import { Lanes } from '../lanes/lanes.js';
import {
  attempted,
  erased,
  failedUnsent,
  requeued,
  interruption,
  type LeaseResult,
} from '../outcomes/results.js';
import { Recorder } from '../outcomes/recorder.js';
import type { Leased } from '../queue/lease.js';
import type { Job } from '../queue/job.js';
import { nextStep } from '../retry/next-step.js';
import { policyOf } from '../retry/policy.js';
import { DeliveryMetrics } from '../status/delivery-metrics.js';
import { Timing } from './timing.js';

/** Makes an attempt for each leased job, with the settings that its webhook has when the attempt starts. */
@Injectable()
export class Attempts implements OnApplicationShutdown {
  private readonly endpoints = new WeakMap<WebhookState, Endpoint>();
  private readonly running = new Set<Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly vault: Vault,
    private readonly lanes: Lanes,
    private readonly sender: Sender,
    private readonly recorder: Recorder,
    private readonly timing: Timing,
    private readonly metrics: DeliveryMetrics,
    private readonly tracing: Tracing,
    @Inject(Settings) private readonly settings: Settings,
    @Inject(Log) private readonly log: Log,
  ) {}

  /** The caller has already added the job to its lane's byte budget. This method releases it when the job ends. */
  start(job: Job, ready?: Promise<unknown>): void {
    const lane = this.lanes.of(job.delivery.webhook);
    const running = this.throttledAttempt(job, lane, ready)
      .then((result) => this.recorder.record(result))
      .catch((error: unknown) => {
        this.log.error(
          { err: error, delivery: job.delivery.id },
          'An attempt broke off. It is made again when its lease ends.',
        );
        this.lanes.schedule(lane, job.leaseEnd);
      })
      .finally(() => {
        this.running.delete(running);
        this.lanes.release(lane, job.body?.length ?? 0);
      });
    this.running.add(running);
  }

  /**
   * Starts jobs that were leased from the queue. They first wait for the registry view to catch up, so that they follow
   * every change to their webhook that the API has confirmed.
   */
  startLeased(jobs: Job[], interrupted: Leased['interrupted']): void {
    if (jobs.length === 0) return;
    const records = interrupted.map(({ job, at }) => deliveryAttempted.encode(interruption(job, at)));
    const prepare = (): Promise<unknown> => Promise.all([this.view.sync(), this.bus.publish(records)]);
    // This wait fails only on shutdown. The process then owns no lane, so the jobs go back to the queue.
    const ready = retryThroughOutage(prepare, this.log, this.stopping.signal).catch(() => undefined);
    for (const job of jobs) this.start(job, ready);
  }

  async onApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
    await this.recorder.idle();
    await this.sender.close();
  }

  private async throttledAttempt(
    job: Job,
    lane: Lane,
    ready: Promise<unknown> | undefined,
  ): Promise<LeaseResult> {
    await ready;
    if (!this.lanes.owns(lane) || !(await lane.throttle.acquire())) return requeued(job);
    this.lanes.noteRoom(lane);
    try {
      return await this.attempt(job, lane);
    } finally {
      lane.noteFinished(Date.now());
      lane.throttle.release();
    }
  }

  private async attempt(job: Job, lane: Lane): Promise<LeaseResult> {
    const { delivery, body, failure } = job;
    const webhook = this.view.webhook(delivery.webhook);
    const at = Date.now();
    if (this.isErased(job)) return erased(job);
    if (
      !webhook ||
      dispositionOf(webhook, queueMailboxOf(delivery)).to !== 'send' ||
      this.timing.settledBy(webhook, at) > job.leaseEnd
    )
      return requeued(job);
    const endpoint = this.endpointOf(webhook);
    const span = this.tracing.start('attempt', job.traceparent);
    const request = failure ?? endpoint.request(job, body ?? Buffer.alloc(0), at, span.traceparent);
    const facts = {
      'hookyard.delivery': delivery.id,
      'hookyard.webhook': webhook.id,
      'hookyard.attempt': job.attemptNumber,
    };
    if ('error' in request) {
      span.end(facts, request.error);
      return failedUnsent(job, request, at);
    }
    const outcome = await this.sender.send(webhook, request, endpoint.masker);
    const now = Date.now();
    span.end({ 'http.response.status_code': outcome.responseStatus ?? undefined, ...facts }, outcome.error);
    this.metrics.noteAttempt(job, outcome.error, at, now);
    lane.throttle.noteEnd(outcome.error, at, now);
    if (this.isErased(job)) return erased(job);
    // An attempt outlives its lease only if this process was frozen, so a timeout is then not the endpoint's fault.
    if (now > job.leaseEnd && outcome.responseStatus === null) return requeued(job);
    const policy = policyOf(webhook, job, this.settings.HOOKYARD_RETRY_DELAYS);
    return attempted(job, {
      webhook,
      url: request.shown,
      at,
      durationMs: now - at,
      outcome,
      next: nextStep(outcome, job.failedAttempts, policy, now),
    });
  }

  private isErased(job: Job): boolean {
    return this.view.erasures.coverRequest(job);
  }

  private endpointOf(webhook: WebhookState): Endpoint {
    let endpoint = this.endpoints.get(webhook);
    if (!endpoint) this.endpoints.set(webhook, (endpoint = new Endpoint(this.vault.open(webhook))));
    return endpoint;
  }
}
