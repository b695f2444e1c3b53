import type { Socket } from 'node:net';
import { type Failure, Outage } from '@hookyard/contracts';
import { metadataRequest, type SaslUser } from '../kafkajs/index.js';
import { BrokerConnection } from './broker-connection.js';
import { LeaderQueue } from './leader-queue.js';
import { signIn } from './sign-in.js';
import { WriteFailure } from './write-failure.js';

/** With more than this many connections, the idle ones are closed at once. */
const MANY_CONNECTIONS = 32;
const HOST = /^[\w.:-]{1,253}$/;

export interface Address {
  host: string;
  port: number;
}

export interface BrokerAccess {
  topic: string;
  sasl: SaslUser | null;
  /** Makes every connection, also to a broker that another one advertises. It must end by itself. */
  dial: (address: Address) => Promise<Socket | Failure>;
  /** How long each answer may take until a record is sent. */
  connectMs: number;
  /** How long a record's acknowledgement may take. */
  timeoutMs: number;
  /** A connection closes after this long without a request, so a topic that is no longer written to needs no closing. */
  idleMs: number;
}

/** Whether the topic, on the cluster with this id, is one of Hookyard's own. */
export type IsOwn = (clusterId: string | null) => Promise<boolean>;

export function nameOf({ host, port }: Address): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** One topic's connections, with at most one to each broker. */
export class Brokers {
  private readonly opening = new Map<string, Promise<LeaderQueue>>();
  private readonly open = new Map<string, LeaderQueue>();

  constructor(
    private readonly access: BrokerAccess,
    private readonly isOwn: IsOwn,
  ) {}

  async at(address: Address): Promise<LeaderQueue> {
    const name = nameOf(address);
    const known = this.open.get(name);
    if (known && !known.connection.closedBy) return known;
    const opening =
      this.opening.get(name) ?? this.connect(address, name).finally(() => this.opening.delete(name));
    this.opening.set(name, opening);
    return opening;
  }

  private async connect(address: Address, name: string): Promise<LeaderQueue> {
    const { dial, idleMs, topic, timeoutMs } = this.access;
    if (!HOST.test(address.host) || address.port < 1 || address.port > 65_535)
      throw new WriteFailure('broker_error', 'A broker advertises an address that is not valid.');
    this.makeRoom();
    const socket = await dial(address);
    if ('error' in socket) throw new WriteFailure(socket.error, `${name}: ${socket.detail}`);
    const connection = new BrokerConnection(name, socket, idleMs);
    try {
      await this.greet(connection);
    } catch (error) {
      connection.close();
      if (error instanceof Outage)
        throw new WriteFailure(
          'broker_error',
          'Hookyard could not check that the topic is not one of its own.',
        );
      if (!(error instanceof WriteFailure) || error.error !== 'connection_closed') throw error;
      throw new WriteFailure(error.error, `${error.message} Check whether that port needs ssl or sasl.`);
    }
    const queue = new LeaderQueue(connection, topic, timeoutMs);
    this.open.set(name, queue);
    return queue;
  }

  /** Each broker must say for itself which cluster it is of, since the one that advertised it may lie. */
  private async greet(connection: BrokerConnection): Promise<void> {
    const { sasl, topic, connectMs } = this.access;
    if (sasl) await signIn(connection, sasl, connectMs);
    const { clusterId } = await connection.ask(metadataRequest(topic), connectMs);
    if (await this.isOwn(clusterId))
      throw new WriteFailure('target_blocked', `${topic} is one of Hookyard's own topics. Choose another.`);
  }

  private makeRoom(): void {
    for (const [name, { connection }] of this.open) {
      if (this.open.size >= MANY_CONNECTIONS) connection.closeIfIdle();
      if (connection.closedBy) this.open.delete(name);
    }
  }
}
