import { retryThroughOutage } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import { deliveryAttempted, type WebhookState } from '@hookyard/contracts';
import { Endpoint } from '@hookyard/endpoint';
import { Log, Settings, Tracing, Vault } from '@hookyard/platform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { gatedBy, gateOf } from '../holding/gate.js';
import { Sender } from '../http/sender.js';
import type { Lane } from '../lanes/lane.js';
import { Lanes } from '../lanes/lanes.js';
import {
  attempted,
  erased,
  failedUnsent,
  givenBack,
  interruption,
  type Result,
} from '../outcomes/results.js';
import { Recorder } from '../outcomes/recorder.js';
import type { Claimed } from '../queue/claim.js';
import type { Job } from '../queue/job.js';
import { nextStep } from '../retry/next-step.js';
import { policyOf } from '../retry/policy.js';
import { DeliveryMetrics } from '../status/delivery-metrics.js';
import { Timing } from './timing.js';

/** Makes the attempts that have been leased, each with its webhook as it stands at that moment. */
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

  /** The job must have been counted against its lane. It is released here. */
  start(job: Job, cleared?: Promise<unknown>): void {
    const lane = this.lanes.of(job.delivery.webhook);
    const running = this.inTurn(job, lane, cleared)
      .then((result) => this.recorder.record(result))
      .catch((error: unknown) => {
        this.log.error(
          { err: error, delivery: job.delivery.id },
          'An attempt broke off. It is made again when its lease ends.',
        );
        this.lanes.expect(lane, job.leaseEnd);
      })
      .finally(() => {
        this.running.delete(running);
        this.lanes.release(lane, job.body?.length ?? 0);
      });
    this.running.add(running);
  }

  /** Claimed rows first wait for the view, so that a change which has been answered is in force for them. */
  startClaimed(jobs: Job[], interrupted: Claimed['interrupted']): void {
    if (jobs.length === 0) return;
    const records = interrupted.map(({ job, at }) => deliveryAttempted.encode(interruption(job, at)));
    const clear = (): Promise<unknown> => Promise.all([this.view.sync(), this.bus.publish(records)]);
    // Waiting ends in failure only on shutdown, when no lane is owned any more and the jobs are given back.
    const cleared = retryThroughOutage(clear, this.log, this.stopping.signal).catch(() => undefined);
    for (const job of jobs) this.start(job, cleared);
  }

  async onApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
    await this.recorder.idle();
    await this.sender.close();
  }

  private async inTurn(job: Job, lane: Lane, cleared: Promise<unknown> | undefined): Promise<Result> {
    await cleared;
    if (!this.lanes.owns(lane) || !(await lane.line.enter())) return givenBack(job);
    this.lanes.noteRoom(lane);
    try {
      return await this.attempt(job, lane);
    } finally {
      lane.noteFinished(Date.now());
      lane.line.leave();
    }
  }

  private async attempt(job: Job, lane: Lane): Promise<Result> {
    const { delivery, body, failure } = job;
    const webhook = this.view.webhook(delivery.webhook);
    const at = Date.now();
    if (this.isErased(job)) return erased(job);
    if (
      !webhook ||
      gateOf(webhook, gatedBy(delivery)).to !== 'send' ||
      this.timing.settledBy(webhook, at) > job.leaseEnd
    )
      return givenBack(job);
    const endpoint = this.endpointOf(webhook);
    const span = this.tracing.start('attempt', job.traceparent);
    const request = failure ?? endpoint.request(job, body ?? Buffer.alloc(0), at, span.traceparent);
    const facts = {
      'hookyard.delivery': delivery.id,
      'hookyard.webhook': webhook.id,
      'hookyard.attempt': job.attempts,
    };
    if ('error' in request) {
      span.end(facts, request.error);
      return failedUnsent(job, request, at);
    }
    const outcome = await this.sender.send(webhook, request, endpoint.masker);
    const now = Date.now();
    span.end({ 'http.response.status_code': outcome.responseStatus ?? undefined, ...facts }, outcome.error);
    this.metrics.noteAttempt(job, outcome.error, at, now);
    lane.line.noteEnd(outcome.error, at, now);
    if (this.isErased(job)) return erased(job);
    // Only a process that stood still outlives a lease. Its timers then say nothing about the endpoint.
    if (now > job.leaseEnd && outcome.responseStatus === null) return givenBack(job);
    const policy = policyOf(webhook, delivery, this.settings.HOOKYARD_RETRY_DELAYS);
    return attempted(job, {
      webhook,
      url: request.shown,
      at,
      durationMs: now - at,
      outcome,
      next: nextStep(outcome, job.tries, policy, now),
    });
  }

  private isErased({ delivery }: Job): boolean {
    return this.view.erasures.cover(delivery, delivery.createdAt);
  }

  private endpointOf(webhook: WebhookState): Endpoint {
    let endpoint = this.endpoints.get(webhook);
    if (!endpoint) this.endpoints.set(webhook, (endpoint = new Endpoint(this.vault.open(webhook))));
    return endpoint;
  }
}
