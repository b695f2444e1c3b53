import type { Assignment, Bus, Checkpoints, Consumer, Subscription, Turns } from '@hookyard/bus';
import { type ConsumerGroup, consumerGroups, type IncomingRecord, topics } from '@hookyard/contracts';
import { applyDecorators, Catch, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import { type CustomTransportStrategy, EventPattern, Server } from '@nestjs/microservices';
import { lastValueFrom, type Observable, throwError } from 'rxjs';
import type { Log } from '../process/log.js';
import type { Settings } from '../settings/settings.js';
import { isolate } from './isolate.js';
import { rejectUnhandled } from './rejections.js';

interface Options extends Pick<Subscription, 'restMs' | 'fetchBytes'> {
  /** The consumer runs only if this setting is set. */
  needs?: keyof Settings;
}

/**
 * Passes a handler's error on unchanged. Nest's default filter would replace it, and an outage would then look like a
 * bad record.
 */
@Catch()
class Rethrow implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

/** Makes a controller's method the handler of a consumer group. It gets batches of raw records. */
export function Consumes(group: ConsumerGroup, options: Options = {}): MethodDecorator {
  return applyDecorators(EventPattern(group, options) as MethodDecorator, UseFilters(new Rethrow()));
}

/** Runs the `@Consumes` handlers. Nest's own Kafka server has no batches, and would round numbers. */
export class Consumers extends Server implements CustomTransportStrategy {
  private readonly running = new Map<ConsumerGroup, Consumer>();
  private readonly barriers = new Map<string, () => Promise<void>>();
  private readonly turns = new Map<string, Turns>();
  private readonly checkpoints = new Map<string, Checkpoints>();
  private readonly assignmentListeners = new Map<string, (assignment: Assignment) => void>();

  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
    private readonly settings: Settings,
  ) {
    super();
  }

  get ready(): boolean {
    return [...this.running.values()].every((consumer) => consumer.ready);
  }

  get groups(): ConsumerGroup[] {
    return [...this.running.keys()];
  }

  onAssignment(group: ConsumerGroup, listener: (assignment: Assignment) => void): void {
    this.assignmentListeners.set(group, listener);
  }

  /** For a handler whose work goes on after it has returned. See `durable` in `Subscription`. */
  commitAfter(group: ConsumerGroup, durable: () => Promise<void>): void {
    this.barriers.set(group, durable);
  }

  /** Lets the group's accounts take turns. */
  takeTurns(group: ConsumerGroup, turns: Turns): void {
    this.turns.set(group, turns);
  }

  keepPlaceIn(group: ConsumerGroup, checkpoints: Checkpoints): void {
    this.checkpoints.set(group, checkpoints);
  }

  /** Says that the group's service has written to its database on its own, and would need to catch up if that were lost. */
  noteOtherWrites(group: ConsumerGroup): void {
    this.running.get(group)?.noteOtherWrites();
  }

  /** Resolves once the group's batch in hand has ended. */
  async idle(group: ConsumerGroup): Promise<void> {
    await this.running.get(group)?.idle();
  }

  listen(started: () => void): void {
    for (const [pattern, handler] of this.messageHandlers) {
      const group = pattern as ConsumerGroup;
      const { needs, ...options } = handler.extras as Options;
      if (needs && this.settings[needs] === undefined) continue;
      // A handler that throws resolves to an Observable of its error. Unless that is awaited, it looks done.
      const handle = async (records: IncomingRecord[]): Promise<void> => {
        await lastValueFrom(this.transformToObservable(handler(records)), { defaultValue: undefined });
      };
      this.running.set(
        group,
        this.bus.subscribe({
          ...options,
          group,
          topics: consumerGroups[group],
          handle: (records) => isolate(records, handle, (record, error) => this.reject(group, record, error)),
          turns: this.turns.get(group),
          checkpoints: this.checkpoints.get(group),
          durable: this.barriers.get(group),
          onAssignment: (assignment) => this.assignmentListeners.get(group)?.(assignment),
        }),
      );
    }
    started();
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.running.values(), (consumer) => consumer.stop()));
  }

  on(): never {
    throw new Error('Consumers emit no events.');
  }

  unwrap(): never {
    throw new Error('Only the bus talks to Kafka.');
  }

  private async reject(group: string, record: IncomingRecord, error: Error): Promise<void> {
    const rejection = rejectUnhandled(this.log, group, record, error);
    // A record of `event.rejected` is only logged, because its own rejection could be rejected in turn, without end.
    if (record.topic !== topics.eventRejected) await this.bus.publish([rejection]);
  }
}
