import { randomBytes } from 'node:crypto';
import { LOOPBACK } from '../folder/ports.js';
import { passwordSettings } from './password.js';

export const KAFKA_VERSION = '4.1.2';
export const HEAP_OPTIONS = ['-Xms256m', '-Xmx1g'];

const MIB = 1024 * 1024;

export interface KafkaPorts {
  broker: number;
  controller: number;
}

export function newClusterId(): string {
  // Kafka's tools would read a leading dash as an option.
  return randomBytes(16).toString('base64url').replace(/^-/, 'A');
}

/** The broker's settings, for a child process and for a container alike. Without a password, its ports are open. */
export function brokerSettings(
  ports: KafkaPorts,
  dataDir: string,
  { host = LOOPBACK, password }: { host?: string; password?: string } = {},
): Record<string, string> {
  const settings = {
    'process.roles': 'broker,controller',
    'node.id': 1,
    // A static quorum keeps the controller's address out of the metadata log, so its port can change.
    'controller.quorum.voters': `1@${LOOPBACK}:${ports.controller}`,
    listeners: `PLAINTEXT://${host}:${ports.broker},CONTROLLER://${LOOPBACK}:${ports.controller}`,
    'advertised.listeners': `PLAINTEXT://${LOOPBACK}:${ports.broker}`,
    'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT',
    'controller.listener.names': 'CONTROLLER',
    'inter.broker.listener.name': 'PLAINTEXT',
    'log.dirs': dataDir,

    // A lone broker has no replica to save it from a power cut, so it syncs before it acknowledges.
    'log.flush.interval.messages': 1,
    'auto.create.topics.enable': false,
    'message.max.bytes': 24 * MIB,
    'replica.fetch.max.bytes': 24 * MIB,
    'socket.send.buffer.bytes': -1,
    'socket.receive.buffer.bytes': -1,
    'log.cleaner.dedupe.buffer.size': 16 * MIB,

    // A group whose offsets expired while Hookyard was off would read its topics again from their start.
    'offsets.retention.minutes': 100 * 365 * 24 * 60,
    'offsets.topic.num.partitions': 4,
    'offsets.topic.replication.factor': 1,
    'transaction.state.log.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'share.coordinator.state.topic.replication.factor': 1,
    'share.coordinator.state.topic.min.isr': 1,
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 2000,

    // Starting and stopping wait for heartbeats, and a start after a crash waits out the old session.
    'broker.heartbeat.interval.ms': 500,
    'broker.session.timeout.ms': 6000,

    ...(password !== undefined && passwordSettings(password)),
  };
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));
}
