import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '@hookyard/async';
import type { Failure, Header } from '@hookyard/contracts';
import type { PartitionMetadata } from 'kafkajs';
import { createPartitioner } from '../client.js';
import { keyMessage, type Layout, metadataRequest } from '../kafkajs/index.js';
import { type Address, type BrokerAccess, Brokers, type IsOwn, nameOf } from './brokers.js';
import type { LeaderQueue, Written } from './leader-queue.js';
import { failureOfCode, WriteFailure } from './write-failure.js';

/** A topic may gain partitions, which no error would show. */
const LAYOUT_MAX_AGE_MS = 60_000;

export interface ForeignAccess extends BrokerAccess {
  brokers: Address[];
  /** A write that fails this soon on what was known from earlier ones is made once more. */
  staleMs: number;
}

export interface ForeignRecord {
  key: string;
  value: Buffer;
  headers: Header[];
}

/**
 * Writes records to a topic on a user's own Kafka. A write ends within `staleMs`, twice `connectMs` and `timeoutMs`
 * together, whatever the brokers do.
 */
export class ForeignTopic {
  private readonly brokers: Brokers;
  private readonly partitionOf = createPartitioner();
  private known: { layout: Layout; at: number } | undefined;
  private asking: Promise<Layout> | undefined;
  /** The one that answered last comes first. */
  private entries: Address[];

  constructor(
    private readonly access: ForeignAccess,
    isOwn: IsOwn,
  ) {
    this.brokers = new Brokers(access, isOwn);
    this.entries = access.brokers;
  }

  async write(record: ForeignRecord): Promise<Written | (Failure & { isRefusal: boolean })> {
    const [startedAt, wasKnown] = [Date.now(), this.known !== undefined];
    try {
      return await this.writeOnce(record).catch((error: unknown) => {
        // A leader may have moved, or have closed its connection, which says nothing about the cluster's health.
        const mayBeStale =
          error instanceof WriteFailure &&
          !error.isRefusal &&
          ['broker_error', 'connection_closed', 'connection_refused'].includes(error.error);
        if (!wasKnown || !mayBeStale || Date.now() - startedAt >= this.access.staleMs) throw error;
        return this.writeOnce(record);
      });
    } catch (error) {
      if (!(error instanceof WriteFailure)) throw error;
      return { error: error.error, detail: error.message, isRefusal: error.isRefusal };
    }
  }

  private async writeOnce({ key, value, headers }: ForeignRecord): Promise<Written> {
    const findingMs = 2 * this.access.connectMs;
    const late = (): WriteFailure =>
      new WriteFailure('connect_timeout', `No broker was ready for the record in ${findingMs / 1000} s.`);
    const message = keyMessage(key);
    message.records.push({ value, headers: Object.fromEntries(headers) });
    const bytes = headers.reduce((sum, [name, text]) => sum + name.length + text.length, value.length);
    try {
      const { partition, queue } = await within(findingMs, this.leaderOf(key), late);
      return await queue.write(partition, message, bytes);
    } catch (error) {
      if (!(error instanceof WriteFailure && error.isRefusal)) this.known = undefined;
      throw error;
    }
  }

  private async leaderOf(key: string): Promise<{ partition: number; queue: LeaderQueue }> {
    const { known, access } = this;
    const { leaders, brokers } =
      known && Date.now() - known.at < LAYOUT_MAX_AGE_MS
        ? known.layout
        : await (this.asking ??= this.askForLayout().finally(() => (this.asking = undefined)));
    // For a record with a key, the partitioner needs only the number of partitions.
    const partitionMetadata = new Array<PartitionMetadata>(leaders.size);
    const partition = this.partitionOf({
      topic: access.topic,
      partitionMetadata,
      message: { key, value: null },
    });
    const leader = brokers.get(leaders.get(partition) ?? -1);
    if (!leader) throw new WriteFailure('broker_error', `Partition ${partition} of the topic has no leader.`);
    const queue = await this.brokers.at(leader).catch((error: unknown) => {
      const isGiven = access.brokers.some((given) => nameOf(given) === nameOf(leader));
      if (isGiven || !(error instanceof WriteFailure)) throw error;
      const detail = `The cluster advertises another address for the partition's leader. ${error.message}`;
      throw new WriteFailure(error.error, detail, error.isRefusal);
    });
    return { partition, queue };
  }

  /** Asks each broker in turn, without waiting long for a silent one, and takes the first answer. */
  private async askForLayout(): Promise<Layout> {
    const { topic, connectMs } = this.access;
    const ask = async (address: Address): Promise<[Address, Layout]> => {
      const { connection } = await this.brokers.at(address);
      return [address, await connection.ask(metadataRequest(topic), connectMs)];
    };
    const asked: Promise<[Address, Layout]>[] = [];
    const patienceMs = connectMs / Math.max(this.entries.length, 10);
    for (const address of this.entries) {
      const asking = ask(address);
      asked.push(asking);
      const hasAnswer = await Promise.race([
        Promise.any(asked).then(Boolean, () => false),
        asking.then(Boolean, () => false),
        sleep(patienceMs, false, { ref: false }),
      ]);
      if (hasAnswer) break;
    }
    const [address, layout] = await Promise.any(asked).catch((all: unknown) => {
      const errors = (all as AggregateError).errors as [WriteFailure, ...WriteFailure[]];
      // One broker's verdict on the password says more than another's being down, and a blocked one says least.
      const cause =
        errors.find(({ isRefusal }) => isRefusal) ?? errors.find(({ error }) => error !== 'target_blocked');
      throw cause ?? errors[0];
    });
    this.entries = [address, ...this.entries.filter((other) => other !== address)];
    if (layout.errorCode !== 0) throw failureOfCode(nameOf(address), layout.errorCode);
    if (layout.leaders.size === 0) throw new WriteFailure('broker_error', 'The topic has no partitions.');
    this.known = { layout, at: Date.now() };
    return layout;
  }
}
