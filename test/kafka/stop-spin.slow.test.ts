import { rmSync } from 'node:fs';
import { eventually, temporaryFolder } from '@hookyard/testing';
import { createCluster, patchKafkaJs } from '../../libs/bus/src/kafkajs/index.js';
import { Cluster } from '../faults/cluster.js';
import { SETUP_MS } from '../support/installation.js';
import { withClient } from './broker.js';
import { patched, stock } from './stock.js';

const topic = 'spin';
const NODES = [0, 1, 2];
const SPIN = 1000;

/** A consumer whose handler holds its first batch until it is released. KafkaJS's own log tells what it is doing. */
async function startConsumer({ Kafka, logLevel }, brokers, groupId) {
  const state = { lines: [], fetchesAfterStop: 0, holding: false, release: undefined };
  const released = new Promise((resolve) => (state.release = resolve));
  const logCreator =
    () =>
    ({ log }) => {
      state.lines.push(`${log.broker} ${log.message}`);
      // A real spin would hang the test, so this ends it.
      if (log.message === 'consumer not running, exiting' && ++state.fetchesAfterStop === SPIN)
        throw new Error('It spins.');
    };
  const kafka = new Kafka({ brokers, logLevel: logLevel.DEBUG, logCreator, connectionTimeout: 30_000 });
  const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 10_000, sessionTimeout: 60_000 });
  await consumer.connect();
  await consumer.subscribe({ topics: [topic], fromBeginning: true });
  await consumer.run({ eachBatch: () => ((state.holding = true), released) });
  return Object.assign(state, { consumer });
}

test(
  "a consumer that is stopped just as a broker leaves ends its fetch loop, and KafkaJS's own spins",
  async () => {
    patchKafkaJs();
    const cluster = new Cluster(await temporaryFolder());
    const consumers = [];
    try {
      await cluster.start(3);
      const brokers = cluster.addresses;
      const kafka = new stock.Kafka({ brokers, logLevel: stock.logLevel.NOTHING, connectionTimeout: 30_000 });
      const replicaAssignment = NODES.map((node) => ({ partition: node, replicas: [node] }));
      await withClient(kafka.admin(), async (admin) => {
        await eventually(async () => expect((await admin.describeCluster()).brokers).toHaveLength(3));
        await admin.createTopics({ topics: [{ topic, replicaAssignment }], waitForLeaders: false });
        await eventually(() => admin.fetchTopicOffsets(topic));
      });
      // The loss of a group's coordinator takes another path through KafkaJS, so the broker that leaves is neither's.
      const coordinators = await withClient(createCluster(kafka), async (client) => {
        const find = (groupId) => eventually(() => client.findGroupCoordinator({ groupId }), 60_000);
        return [(await find('patched')).nodeId, (await find('stock')).nodeId].map(Number);
      });
      const leaving = NODES.find((node) => !coordinators.includes(node));
      await withClient(
        kafka.producer({ createPartitioner: stock.Partitioners.DefaultPartitioner }),
        (producer) => producer.send({ topic, messages: [{ partition: coordinators[0], value: 'held' }] }),
      );
      consumers.push(await startConsumer(patched, brokers, 'patched'));
      consumers.push(await startConsumer(stock, brokers, 'stock'));
      const allLogged = (text) =>
        eventually(() => consumers.forEach(({ lines }) => expect(lines.join('\n')).toContain(text)), 60_000);
      await eventually(() => expect(consumers.map(({ holding }) => holding)).toEqual([true, true]), 60_000);
      await allLogged(`${brokers[leaving]} Request Fetch`);

      // KafkaJS now waits for the held batch before it makes fetchers for the two brokers that are left.
      void cluster.kill(leaving, 0).catch(() => undefined);
      await allLogged('Stopping fetchers');
      const stopped = consumers.map(({ consumer }) => consumer.stop());
      for (const { release } of consumers) release();
      await Promise.all(stopped);

      const [ours, theirs] = consumers.map(({ fetchesAfterStop }) => fetchesAfterStop);
      expect(ours).toBeLessThan(10);
      expect(theirs).toBeGreaterThanOrEqual(SPIN);
    } finally {
      for (const { release } of consumers) release();
      await Promise.allSettled(consumers.map(({ consumer }) => consumer.disconnect()));
      await cluster.stop();
      rmSync(cluster.folder, { recursive: true });
    }
  },
  SETUP_MS,
);
