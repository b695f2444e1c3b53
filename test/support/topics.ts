import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { eventually } from '@hookyard/testing';
import { kafkaOf } from './kafka.js';

/** Every record of a topic as kcat reads it, with those of each partition in order. */
export async function recordsIn(brokers, topic) {
  const args = ['-b', brokers, '-C', '-t', topic, '-J', '-e', '-q', '-X', 'fetch.wait.max.ms=10'];
  const { stdout } = await promisify(execFile)('kcat', args, { maxBuffer: Infinity });
  return stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      const { key, payload: body, headers: flat = [], partition, offset } = JSON.parse(line);
      const pairs = flat.flatMap((name, index) => (index % 2 ? [] : [[name, flat[index + 1]]]));
      return { key, body, headers: Object.fromEntries(pairs), partition, offset };
    });
}

/** Makes a topic with three partitions, as a user would for a webhook to write to. */
export async function makeTopic(brokers, topic, config = {}) {
  const admin = kafkaOf({ env: { KAFKA_BROKERS: brokers } }).admin();
  const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
  await admin.connect();
  await admin
    .createTopics({ topics: [{ topic, numPartitions: 3, configEntries }], waitForLeaders: false })
    .finally(() => admin.disconnect());
  // The broker hears of a topic a moment after its controller has made it.
  await eventually(() => recordsIn(brokers, topic));
}
