import { setImmediate } from 'node:timers/promises';
import { within } from '@hookyard/async';
import { type KeyMessage, type PartitionAnswer, produceRequest } from '../kafkajs/index.js';
import type { BrokerConnection } from './broker-connection.js';
import { failureOfCode, WriteFailure } from './write-failure.js';

/** Records are joined up to this size, which is well under what brokers take by default. */
const REQUEST_BYTES = 256 * 1024;

export interface Written {
  partition: number;
  offset: bigint;
}

interface Write {
  partition: number;
  message: KeyMessage;
  bytes: number;
  /** Set once the broker has refused it among others, of which any may be at fault. */
  goesAlone: boolean;
  isSent: boolean;
  isLate: boolean;
  resolve: (written: Written) => void;
  reject: (failure: unknown) => void;
}

/**
 * Writes records to one broker. Those that wait for the connection share the next request, since a broker takes a
 * connection's requests one after another. Each record still has an outcome and a deadline of its own.
 */
export class LeaderQueue {
  private waiting: Write[] = [];
  private isDraining = false;

  constructor(
    readonly connection: BrokerConnection,
    private readonly topic: string,
    private readonly timeoutMs: number,
  ) {}

  write(partition: number, message: KeyMessage, bytes: number): Promise<Written> {
    const state = { partition, message, bytes, goesAlone: false, isSent: false, isLate: false };
    const written = new Promise<Written>((resolve, reject) => {
      this.waiting.push(Object.assign(state, { resolve, reject }));
    });
    if (!this.isDraining) void this.drain();
    return within(this.timeoutMs, written, () => {
      state.isLate = true;
      return this.timeoutOf(state);
    });
  }

  private timeoutOf({ isSent }: Pick<Write, 'isSent'>): WriteFailure {
    const silence = `${this.connection.broker} gave no answer in ${this.timeoutMs / 1000} s.`;
    return isSent
      ? new WriteFailure('read_timeout', `The record was sent, but ${silence}`)
      : new WriteFailure('connect_timeout', `The record was not sent, because ${silence}`);
  }

  private async drain(): Promise<void> {
    this.isDraining = true;
    do {
      // The deliveries that start in this turn of the event loop join the request.
      await setImmediate();
      const writes = this.nextRequest();
      if (writes.length > 0)
        await this.send(writes).catch((error: unknown) => {
          const isSilence = error instanceof WriteFailure && error.error === 'connect_timeout';
          for (const write of writes) write.reject(isSilence ? this.timeoutOf(write) : error);
        });
    } while (this.waiting.length > 0);
    this.isDraining = false;
  }

  private nextRequest(): Write[] {
    // A record whose attempt has ended must not be written later, behind those that followed it.
    this.waiting = this.waiting.filter(({ isLate }) => !isLate);
    let bytes = 0;
    const end = this.waiting.findIndex((write) => (bytes += write.bytes) > REQUEST_BYTES || write.goesAlone);
    return this.waiting.splice(0, end === -1 ? Infinity : Math.max(end, 1));
  }

  private async send(writes: Write[]): Promise<void> {
    const byPartition = new Map<number, Write[]>();
    for (const write of writes) {
      write.isSent = !this.connection.closedBy;
      const others = byPartition.get(write.partition);
      if (others) others.push(write);
      else byPartition.set(write.partition, [write]);
    }
    const messages = new Map(
      Array.from(byPartition, ([partition, own]) => [partition, own.map(({ message }) => message)]),
    );
    const answers = await this.connection.ask(
      produceRequest(this.topic, messages, this.timeoutMs),
      this.timeoutMs,
    );
    for (const [partition, own] of byPartition) this.settle(own, answers.get(partition) as PartitionAnswer);
  }

  private settle(writes: Write[], { errorCode, offset }: PartitionAnswer): void {
    const failure = errorCode === 0 ? undefined : failureOfCode(this.connection.broker, errorCode);
    if (failure?.error.startsWith('body_') && writes.length > 1) {
      this.waiting.unshift(
        ...writes.map((write) => Object.assign(write, { goesAlone: true, isSent: false })),
      );
      return;
    }
    for (const [index, { partition, resolve, reject }] of writes.entries())
      if (failure) reject(failure);
      else resolve({ partition, offset: offset + BigInt(index) });
  }
}
