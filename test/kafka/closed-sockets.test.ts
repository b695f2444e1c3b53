import { once } from 'node:events';
import { connect } from 'node:net';
import { createCluster, patchKafkaJs } from '../../libs/bus/src/kafkajs/index.js';
import { patched, stock } from './stock.js';

beforeAll(patchKafkaJs);

/** Counts the listeners that a closed socket gains when its client disconnects five more times. */
async function listenersGained({ Kafka, logLevel }) {
  const sockets = [];
  const socketFactory = ({ host, port, onConnect }) => {
    sockets.push(connect({ host, port }, onConnect));
    return sockets.at(-1);
  };
  const brokers = [process.env.HOOKYARD_TEST_KAFKA];
  const client = createCluster(
    new Kafka({ brokers, socketFactory, logLevel: logLevel.NOTHING, connectionTimeout: 30_000 }),
  );
  await client.connect();
  await Promise.all([once(sockets[0], 'close'), client.disconnect()]);
  const before = sockets[0].listenerCount('connect');
  for (let times = 0; times < 5; times++) await client.disconnect();
  return sockets[0].listenerCount('connect') - before;
}

test("a closed socket gathers no listeners, where KafkaJS's own gets one at each disconnect", async () => {
  expect([await listenersGained(patched), await listenersGained(stock)]).toEqual([0, 5]);
});
