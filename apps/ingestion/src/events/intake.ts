import { Bus } from '@hookyard/bus';
import {
  type EventInput,
  eventRecord,
  newId,
  Problem,
  readEvent,
  structuredCloudEvent,
} from '@hookyard/contracts';
import { type Json, readJson, readJsonList } from '@hookyard/json';
import { Metrics, Settings, tooLarge, Tracing } from '@hookyard/platform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';

import { idFromHeader } from './idempotency-key.js';

export type EventHeaders = Partial<Record<string, string>>;

/** One problem that names every bad item of a batch. */
function batchRefusal(items: (EventInput | Problem)[]): Problem | undefined {
  const problems = items.filter((item) => item instanceof Problem);
  const worst = problems.find(({ status }) => status === 413) ?? problems[0];
  if (!worst) return undefined;
  const errors = items.flatMap((item, index) =>
    item instanceof Problem ? item.under(`/${index}`).errors : [],
  );
  return Problem.invalid(errors, worst.code, worst.status);
}

/** Checks events and hands them to Kafka. It needs no Postgres, so it accepts while that is down. */
@Injectable()
export class Intake {
  private readonly accepted: ReturnType<Metrics['counter']>;

  constructor(
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly tracing: Tracing,
    metrics: Metrics,
    @Inject(Settings) private readonly settings: Settings,
  ) {
    this.accepted = metrics.counter(
      'events_accepted',
      'Events that were handed in over HTTP, and that Kafka has.',
    );
  }

  async acceptOne(account: string, body: Buffer, headers: EventHeaders): Promise<string> {
    const bytes = structuredCloudEvent('HTTP', headers, body, this.levels - 1) ?? body;
    const read = this.read(account, readJson(bytes, this.levels));
    const [event = read] = await this.checkMailboxes(account, [read]);
    if (event instanceof Problem) throw event;
    const key = headers['idempotency-key'];
    const id = event.id ?? (key ? idFromHeader(key) : newId('evt'));
    await this.publish(account, [{ id, event }], headers.traceparent);
    return id;
  }

  async acceptBatch(account: string, body: Buffer, headers: EventHeaders): Promise<string[]> {
    const key = headers['idempotency-key'];
    const most = this.settings.HOOKYARD_MAX_BATCH_EVENTS;
    const items: (EventInput | Problem)[] = [];
    for (const json of readJsonList(body, this.levels)) {
      if (items.push(this.read(account, json)) <= most) continue;
      throw new Problem(413, 'too_large', `A batch may hold at most ${most} events. Split it.`);
    }
    const checked = await this.checkMailboxes(account, items);
    const refusal = batchRefusal(checked);
    if (refusal) throw refusal;
    const events = (checked as EventInput[]).map((event, index) => ({
      event,
      id: event.id ?? (key ? idFromHeader(key, index) : newId('evt')),
    }));
    await this.publish(account, events, headers.traceparent);
    return events.map(({ id }) => id);
  }

  private async publish(
    account: string,
    events: { id: string; event: EventInput }[],
    traceparent: string | undefined,
  ): Promise<void> {
    const span = this.tracing.start('accept', traceparent ?? events[0]?.event.traceparent);
    for (const { event } of events) event.traceparent ??= span.traceparent;
    try {
      await this.bus.publish(events.map(({ id, event }) => eventRecord(account, id, event)));
    } catch (error) {
      span.end({}, 'unavailable');
      throw error;
    }
    span.end({ 'hookyard.account': account, 'hookyard.events': events.length });
    this.accepted.inc(events.length);
  }

  /** The limit is on `data`, which lies one level into its event. */
  private get levels(): number {
    return this.settings.HOOKYARD_MAX_DEPTH + 1;
  }

  private read(account: string, json: Json): EventInput | Problem {
    const limit = this.settings.HOOKYARD_MAX_EVENT_BYTES;
    if (json.bytes.length > limit) return tooLarge('The event', limit);
    try {
      const event = readEvent(json, undefined, this.levels - 1);
      if ((event.account ?? account) === account) return event;
      return Problem.field('/account', "Not this key's account. Over HTTP, leave the account out.");
    } catch (error) {
      if (error instanceof Problem) return error;
      throw error;
    }
  }

  private async checkMailboxes(
    account: string,
    items: (EventInput | Problem)[],
  ): Promise<(EventInput | Problem)[]> {
    const isUnknown = (item: EventInput | Problem): item is EventInput =>
      !(item instanceof Problem) && !this.view.mailbox(account, item.mailbox);
    // The mailbox may be a moment old.
    if (items.some(isUnknown)) await this.view.sync();
    return items.map((item) => (isUnknown(item) ? Problem.unknownMailbox(item.mailbox) : item));
  }
}
