import ConsumerGroup from 'kafkajs/src/consumer/consumerGroup.js';
import Runner from 'kafkajs/src/consumer/runner.js';
import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';
import Encoder from 'kafkajs/src/protocol/encoder.js';
import Fetch from 'kafkajs/src/protocol/requests/fetch/index.js';
import Produce from 'kafkajs/src/protocol/requests/produce/index.js';

const targets = () => [
  ConsumerGroup.prototype.joinAndSync,
  Runner.prototype.fetch,
  RequestQueue.prototype.scheduleCheckPendingRequests,
  Fetch.protocol,
  Produce.protocol,
  Encoder.prototype.writeEncoder,
];

test('importing the bus leaves KafkaJS as it is, and only the first call patches it', async () => {
  const published = targets();
  await import('../index.js');
  const { patchKafkaJs } = await import('./index.js');
  expect(targets()).toEqual(published);

  patchKafkaJs();
  const patched = targets();
  expect(patched.filter((target) => published.includes(target))).toEqual([]);
  patchKafkaJs();
  expect(targets()).toEqual(patched);
});
