import { Bus } from '@hookyard/bus';
import { type EventInput, eventRecord, Problem } from '@hookyard/contracts';
import { Metrics, Settings, Tracing } from '@hookyard/platform';
import { mapEach, takeTurns } from '@hookyard/turns';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import { Allowances } from '../limits/allowances.js';
import { eventIdOf } from './event-id.js';
import { allOrNone, type CheckedEvent, type EventHeaders, readBatch, readOne } from './read-events.js';

/** Checks events and hands them to Kafka. It needs no Postgres, so it accepts while that is down. */
@Injectable()
export class EventIntake {
  private readonly accepted: ReturnType<Metrics['counter']>;

  constructor(
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly tracing: Tracing,
    private readonly allowances: Allowances,
    metrics: Metrics,
    @Inject(Settings) private readonly settings: Settings,
  ) {
    this.accepted = metrics.counter(
      'events_accepted',
      'Events that were handed in over HTTP, and that Kafka has.',
    );
  }

  async acceptOne(account: string, body: Buffer, headers: EventHeaders): Promise<string> {
    let event = await takeTurns(account, readOne(account, body, headers, this.settings));
    if (this.lacksMailbox(account, event)) event = (await this.checkMailboxes(account, [event]))[0] ?? event;
    if (event instanceof Problem) throw event;
    const id = eventIdOf(event, headers['idempotency-key']);
    await this.publish(account, [{ id, event }], headers.traceparent);
    return id;
  }

  async acceptBatch(account: string, body: Buffer, headers: EventHeaders): Promise<string[]> {
    const read = await takeTurns(account, readBatch(account, body, this.settings));
    const items = await this.checkMailboxes(account, read);
    const events = allOrNone(items).map((event, index) => ({
      event,
      id: eventIdOf(event, headers['idempotency-key'], index),
    }));
    await this.publish(account, events, headers.traceparent);
    return events.map(({ id }) => id);
  }

  private async publish(
    account: string,
    events: { id: string; event: EventInput }[],
    traceparent: string | undefined,
  ): Promise<void> {
    const bytes = events.reduce((sum, { event }) => sum + (event.data?.bytes.length ?? 0), 0);
    this.allowances.admit(account, events.length, bytes);
    const span = this.tracing.start('accept', traceparent ?? events[0]?.event.traceparent);
    for (const { event } of events) event.traceparent ??= span.traceparent;
    try {
      const records = mapEach(events, ({ id, event }) => eventRecord(account, id, event));
      await this.bus.publish(await takeTurns(account, records));
    } catch (error) {
      this.allowances.refund(account, bytes);
      span.end({}, 'unavailable');
      throw error;
    }
    span.end({ 'hookyard.account': account, 'hookyard.events': events.length });
    this.accepted.inc(events.length);
  }

  private lacksMailbox(account: string, item: CheckedEvent): boolean {
    return !(item instanceof Problem) && !this.view.mailbox(account, item.mailbox);
  }

  /** Replaces each event whose mailbox does not exist with its refusal. */
  private async checkMailboxes(account: string, items: CheckedEvent[]): Promise<CheckedEvent[]> {
    const isUnknown = (item: CheckedEvent): item is EventInput => this.lacksMailbox(account, item);
    // A mailbox that was created a moment ago may not be in this process's view yet.
    if (!items.some(isUnknown)) return items;
    await this.view.sync();
    return items.map((item) => (isUnknown(item) ? Problem.unknownMailbox(item.mailbox) : item));
  }
}
