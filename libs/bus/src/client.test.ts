import { setTimeout as sleep } from 'node:timers/promises';
import Runner from 'kafkajs/src/consumer/runner.js';
import './client.js';

test("KafkaJS's fetch loop ends when it is stopped just as the brokers change", async () => {
  const nothing = () => undefined;
  const logger = { namespace: () => logger, debug: nothing, info: nothing, error: nothing };
  let [brokers, turns, release] = [['0', '1'], 0, nothing];
  const slowFetch = new Promise((resolve) => (release = () => resolve([])));
  const consumerGroup = {
    connect: nothing,
    joinAndSync: nothing,
    leave: nothing,
    heartbeat: nothing,
    fetch: (broker) => (broker === '0' ? sleep(10, []) : slowFetch),
    getNodeIds() {
      // Or a failure would hang the test.
      if (++turns > 1000) throw new Error('It spins.');
      return brokers;
    },
  };
  const instrumentationEmitter = { emit: nothing };
  const runner = new Runner({
    logger,
    consumerGroup,
    instrumentationEmitter,
    concurrency: 1,
    onCrash: nothing,
  });
  await runner.start();
  brokers = ['1'];
  await sleep(100);
  const stopped = runner.stop();
  release();
  await stopped;
  expect(turns).toBeLessThan(20);
});
