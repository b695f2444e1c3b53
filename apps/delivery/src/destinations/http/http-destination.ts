import type { Failure, WebhookState } from '@hookyard/contracts';
import type { Endpoint } from '@hookyard/endpoint';
import type { Job } from '../../queue/job.js';
import type { Destination, Prepared } from '../destination.js';
import { outcomeOf } from './outcome.js';
import type { Sender } from './sender.js';

/** Sends each delivery as a signed HTTP request. */
export class HttpDestination implements Destination {
  constructor(
    private readonly webhook: WebhookState,
    private readonly endpoint: Endpoint,
    private readonly sender: Sender,
  ) {}

  prepare(job: Job, now: number, traceparent?: string): Prepared | Failure {
    const { webhook, endpoint, sender } = this;
    const request = endpoint.request(job, job.body ?? Buffer.alloc(0), now, traceparent);
    if ('error' in request) return request;
    return {
      address: request.shown,
      send: async () => outcomeOf(await sender.send(webhook, request), webhook, endpoint.masker),
    };
  }
}
