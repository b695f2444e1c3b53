import { eventually } from '@hookyard/testing';
import { scan, stockProducer, useBroker, withClient } from './broker.js';

const at = useBroker();
const topic = 'event.published';

test("a consumer gets its own process's records from memory, just as Kafka has them, and in order with another's", async () => {
  const [handled, written] = [[], new Set()];
  const consumer = at.bus.subscribe({
    group: 'own',
    topics: [topic],
    handle: (records) => void handled.push(...records),
  });
  await eventually(() => expect(consumer.ready).toBe(true));
  await withClient(stockProducer(at), async (other) => {
    for (let round = 0; round < 30; round++) {
      const records = ['a', 'b', 'c', 'd', 'a'].map((key, n) => ({
        topic,
        key,
        value: Buffer.from(`${round}.${n}`),
        headers: n === 1 ? { name: 'value' } : undefined,
      }));
      for (const { value } of records) written.add(value);
      await at.bus.publish(records);
      if (round > 20)
        await other.send({ topic: at.prefix + topic, messages: [{ key: 'a', value: 'other' }] });
    }
  });
  await eventually(() => expect(handled.length).toBeGreaterThanOrEqual(159));
  await consumer.stop();

  const byPartition = (records) => records.toSorted((a, b) => a.partition - b.partition);
  expect(byPartition(handled)).toEqual(byPartition(await scan(at, topic)));
  expect(handled.some(({ value }) => written.has(value))).toBe(true);
});
