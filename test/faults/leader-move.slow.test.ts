import { rmSync } from 'node:fs';
import { Bus } from '@hookyard/bus';
import { eventually, Kcat, temporaryFolder } from '@hookyard/testing';
import { Kafka, logLevel } from 'kafkajs';
import pino from 'pino';
import { SETUP_MS } from '../support/installation.js';
import { Cluster } from './cluster.js';

const topic = 'delivery.attempted';
const SETTINGS = { partitions: 2, retentionMs: 86_400_000, maxRecordBytes: 2 ** 20, manage: true };

test(
  'a write is whole when one of its partitions has moved to a broker that took the rest',
  async () => {
    const cluster = new Cluster(await temporaryFolder());
    let bus, admin;
    try {
      await cluster.start(2);
      const brokers = cluster.addresses;
      admin = new Kafka({ brokers, logLevel: logLevel.NOTHING }).admin();
      await admin.connect();
      const lead = async (...leaders) => {
        const partitionAssignment = leaders.map((leader, partition) => ({ partition, replicas: [leader] }));
        await admin.alterPartitionReassignments({ topics: [{ topic, partitionAssignment }] });
        await eventually(async () => {
          const [{ partitions }] = (await admin.fetchTopicMetadata({ topics: [topic] })).topics;
          const found = partitions
            .sort((a, b) => a.partitionId - b.partitionId)
            .map(({ replicas }) => replicas);
          expect(found).toEqual(leaders.map((leader) => [leader]));
        });
      };
      bus = new Bus({ brokers, prefix: '', sessionMs: 10_000 }, SETTINGS, pino({ level: 'silent' }));
      await bus.administer(({ topics }) => topics.prepare());
      await lead(0, 1);
      await bus.connect();
      const partitionOf = await bus.partitioner(topic);
      const keys = [0, 1].map((partition) => [...'abcdefgh'].find((key) => partitionOf(key) === partition));
      const publish = (name) =>
        bus.publish(keys.map((key, n) => ({ topic, key, value: Buffer.from(`${name} ${n}`) })));
      await eventually(() => publish('before'));

      await lead(0, 0);
      await publish('after');
      const stored = new Set(await new Kcat(brokers[0]).consume(topic));
      expect([...stored].sort()).toEqual(['after 0', 'after 1', 'before 0', 'before 1']);
    } finally {
      await Promise.allSettled([bus?.close(), admin?.disconnect()]);
      await cluster.stop();
      rmSync(cluster.folder, { recursive: true });
    }
  },
  SETUP_MS,
);
