import { Batcher, type Bus, type Consumer, fromKafka } from '@hookyard/bus';
import {
  type IncomingRecord,
  Problem,
  registryChanged,
  topics,
  type WebhookState,
} from '@hookyard/contracts';
import type { Caller } from '../access/caller.js';
import type { Log } from '../process/log.js';
import { RegistryState } from './registry-state.js';

const CATCH_UP_MS = 4000;

/** This process's copy of the registry, which follows `registry.changed`. */
export class RegistryView extends RegistryState {
  private readonly consumer: Consumer;
  private readonly syncs = new Batcher<null>(() => this.catchUp());
  private position = 0;
  private syncedAt = -Infinity;
  private onProgress = (): void => undefined;

  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {
    super();
    this.consumer = bus.subscribe({
      group: null,
      topics: [topics.registryChanged],
      handle: (records) => this.fold(records),
    });
  }

  /** Resolves once every change that the registry had answered before this call is in the view. */
  sync(): Promise<void> {
    return this.syncs.add(null);
  }

  /** Makes sure that the view is no more than `ms` behind, without asking Kafka on every call. */
  async syncedWithin(ms: number): Promise<void> {
    if (performance.now() - this.syncedAt > ms) await this.sync();
  }

  /** A webhook that the caller may see, or a 404. */
  webhookFor(caller: Caller, id: string): WebhookState {
    const webhook = this.webhook(id);
    if (!webhook || !caller.sees(webhook.account)) throw Problem.notFound('webhook', id);
    return webhook;
  }

  stop(): Promise<void> {
    return this.consumer.stop();
  }

  private async catchUp(): Promise<void> {
    const askedAt = performance.now();
    const end = await this.bus.endOffset(topics.registryChanged);
    if (this.position < end) {
      const reached = new Promise<void>((resolve) => {
        this.onProgress = () => {
          if (this.position >= end) resolve();
        };
      });
      await fromKafka(reached, CATCH_UP_MS);
    }
    this.syncedAt = askedAt;
  }

  private fold(records: IncomingRecord[]): void {
    for (const { value, offset } of records) {
      try {
        this.apply(registryChanged.decode(value).head);
      } catch (error) {
        this.log.error(
          { err: error, offset },
          `Skipped a record of ${topics.registryChanged} that cannot be read.`,
        );
      }
      this.position = Math.max(this.position, offset + 1);
    }
    this.onProgress();
  }
}
