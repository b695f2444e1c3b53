import { Kafka, logLevel, Partitioners } from 'kafkajs';

export function kafkaOf(installation) {
  return new Kafka({ brokers: [installation.env.KAFKA_BROKERS], logLevel: logLevel.NOTHING });
}

/** A connected producer, for tests that write faster than starting kcat allows. */
export async function withProducer(installation, work, options = {}) {
  const producer = kafkaOf(installation).producer({
    createPartitioner: Partitioners.DefaultPartitioner,
    ...options,
  });
  await producer.connect();
  try {
    await work(
      (topic, event) =>
        producer.send({
          topic: installation.prefix + topic,
          messages: [{ key: 'one', value: JSON.stringify(event) }],
        }),
      producer,
    );
  } finally {
    await producer.disconnect();
  }
}
