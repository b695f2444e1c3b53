import { Bus } from '@hookyard/bus';
import { eventRecord, Problem } from '@hookyard/contracts';
import { type Caller, Metrics, Settings, Tracing } from '@hookyard/platform';
import { mapEach, takeTurns } from '@hookyard/turns';
import { Inject, Injectable } from '@nestjs/common';
import { Allowances, type Load } from '../limits/allowances.js';
import { EventChecks } from './event-checks.js';
import { eventIdOf } from './event-id.js';
import { allOrNone, type EventHeaders, type OwnedEvent, readBatch, readOne } from './read-events.js';

interface Accepted {
  id: string;
  event: OwnedEvent;
}

function loadsOf(events: Accepted[]): Map<string, Load> {
  const loads = new Map<string, Load>();
  for (const { event } of events) {
    let load = loads.get(event.account);
    if (!load) loads.set(event.account, (load = { count: 0, bytes: 0 }));
    load.count++;
    load.bytes += event.data?.bytes.length ?? 0;
  }
  return loads;
}

/** Checks events and hands them to Kafka. It needs no Postgres, so it accepts while that is down. */
@Injectable()
export class EventIntake {
  private readonly accepted: ReturnType<Metrics['counter']>;

  constructor(
    private readonly bus: Bus,
    private readonly checks: EventChecks,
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

  async acceptOne(caller: Caller, body: Buffer, headers: EventHeaders): Promise<string> {
    let event = await takeTurns(caller.payer, readOne(caller.scope, body, headers, this.settings));
    if (!this.checks.isSettled(event)) event = (await this.checks.apply([event], caller.signal))[0] ?? event;
    if (event instanceof Problem) throw event;
    const id = eventIdOf(event, headers['idempotency-key']);
    await this.publish(caller, [{ id, event }], headers.traceparent);
    return id;
  }

  async acceptBatch(caller: Caller, body: Buffer, headers: EventHeaders): Promise<string[]> {
    const read = await takeTurns(caller.payer, readBatch(caller.scope, body, this.settings));
    const items = read.every((item) => this.checks.isSettled(item))
      ? read
      : await this.checks.apply(read, caller.signal);
    const events = allOrNone(items).map((event, index) => ({
      event,
      id: eventIdOf(event, headers['idempotency-key'], index),
    }));
    await this.publish(caller, events, headers.traceparent);
    return events.map(({ id }) => id);
  }

  private async publish(
    { scope, payer }: Caller,
    events: Accepted[],
    traceparent: string | undefined,
  ): Promise<void> {
    const loads = loadsOf(events);
    // The access guard has counted the request of a key that has an account.
    if (scope === undefined) this.allowances.admitEach(loads);
    else this.allowances.admit(scope, events.length, loads.get(scope)?.bytes ?? 0);
    const span = this.tracing.start('accept', traceparent ?? events[0]?.event.traceparent);
    for (const { event } of events) event.traceparent ??= span.traceparent;
    try {
      const records = mapEach(events, ({ id, event }) => eventRecord(event.account, id, event, true));
      await this.bus.publish(await takeTurns(payer, records));
    } catch (error) {
      for (const [account, { bytes }] of loads) this.allowances.refund(account, bytes);
      span.end({}, 'unavailable');
      throw error;
    }
    const account = loads.size === 1 ? events[0]?.event.account : scope;
    span.end({ 'hookyard.account': account ?? '', 'hookyard.events': events.length });
    this.accepted.inc(events.length);
  }
}
