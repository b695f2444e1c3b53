/* eslint-disable @typescript-eslint/no-require-imports */

/** The modules of KafkaJS that these tests use or watch. */
function load() {
  return {
    ...require('kafkajs'),
    Broker: require('kafkajs/src/broker/index.js'),
    Encoder: require('kafkajs/src/protocol/encoder.js'),
    RequestQueue: require('kafkajs/src/network/requestQueue/index.js'),
  };
}

/** The copy of KafkaJS that the bus uses, and patches. */
export const patched = load();

/** A second copy, which stays as it is published. Each test shows on this one what its patch is for. */
export let stock;
jest.isolateModules(() => (stock = load()));
