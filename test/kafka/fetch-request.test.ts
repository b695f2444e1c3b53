import { eventually } from '@hookyard/testing';
import { scan, stockProducer, stockRead, useBroker, withClient } from './broker.js';
import { patched, stock } from './stock.js';

const at = useBroker();
const valuesOf = (records) => records.map(({ value }) => String(value));

test('a consumer gets the same records as from KafkaJS', async () => {
  const topic = 'event.published';
  const messages = Array.from({ length: 90 }, (_, n) => ({
    key: n % 7 === 0 ? null : `key ${n % 5}`,
    value: 'Zoë'.repeat(n * n),
    headers: n % 2 === 0 ? {} : { trace: `é${n}`, empty: '' },
  }));
  await withClient(stockProducer(at), async (producer) => {
    await producer.send({ topic: at.prefix + topic, messages: messages.slice(0, 50) });
    await producer.send({ topic: at.prefix + topic, messages: messages.slice(50) });
  });
  const ours = [];
  const consumer = at.bus.subscribe({
    group: null,
    topics: [topic],
    handle: (records) => ours.push(...records),
  });
  const theirs = await stockRead(at, topic, (read) => read.length === messages.length);
  await eventually(() => expect(ours.length).toBe(messages.length)).finally(() => consumer.stop());

  const shown = (records) =>
    records
      .map(({ partition, offset, at: time, timestamp, key, value, headers = {} }) => ({
        partition,
        offset: Number(offset),
        time: time ?? new Date(Number(timestamp)).toISOString(),
        key: key?.toString(),
        value: String(value),
        headers: Object.entries(headers).map(([name, text]) => `${name}=${text}`),
      }))
      .sort((a, b) => a.partition - b.partition);
  expect(shown(ours)).toEqual(shown(theirs));
});

test.each([
  ['snappy', 'document.processed'],
  ['lz4', 'template.needed'],
  ['zstd', 'task.reported'],
])('a batch in %s is read, which crashes KafkaJS', async (codec, topic) => {
  const configEntries = [{ name: 'compression.type', value: codec }];
  const resources = [{ type: stock.ConfigResourceTypes.TOPIC, name: at.prefix + topic, configEntries }];
  await withClient(at.kafka.admin(), async (admin) => {
    await admin.alterConfigs({ resources });
    await eventually(async () => {
      const described = await admin.describeConfigs({
        resources: [{ ...resources[0], configNames: ['compression.type'] }],
      });
      expect(described.resources[0].configEntries[0].configValue).toBe(codec);
    });
  });
  const values = Array.from({ length: 40 }, (_, n) => `Zoë ${n} `.repeat(1000));
  await at.kcat.produce(topic, values, '-p', '0', '-z', codec);

  expect(valuesOf(await scan(at, topic))).toEqual(values);
  await expect(stockRead(at, topic, () => false)).rejects.toThrow(/compression not implemented/);
});

test("a batch of 150,000 records is read, which overflows KafkaJS's stack", async () => {
  const [topic, count] = ['hook.received', 150_000];
  const oneBatch = [
    `batch.num.messages=${count}`,
    `queue.buffering.max.messages=${count}`,
    'batch.size=16000000',
    'linger.ms=30000',
  ];
  await at.kcat.produce(
    topic,
    Array(count).fill('x'),
    '-p',
    '0',
    ...oneBatch.flatMap((option) => ['-X', option]),
  );

  expect((await scan(at, topic)).length).toBe(count);
  await expect(stockRead(at, topic, (read) => read.length === count)).rejects.toThrow(
    'Maximum call stack size exceeded',
  );
});

test('overlapping transactions that were aborted are left out, of which KafkaJS hands one over', async () => {
  const topic = 'render.requested';
  const transact = (value, end, meanwhile?) =>
    withClient(stockProducer(at, { transactionalId: at.prefix + value }), async (producer) => {
      const transaction = await producer.transaction();
      await transaction.send({ topic: at.prefix + topic, messages: [{ partition: 0, value }] });
      await meanwhile?.();
      await transaction[end]();
    });
  await transact('outer', 'abort', async () => {
    await transact('inner', 'abort');
    // The broker writes a marker after it has answered. A new producer of the same id starts only once it has.
    await withClient(stockProducer(at, { transactionalId: `${at.prefix}inner` }), async (producer) =>
      (await producer.transaction()).abort(),
    );
  });
  await transact('kept', 'commit');

  await eventually(async () => expect(valuesOf(await scan(at, topic))).toEqual(['kept']));
  const theirs = await stockRead(at, topic, (read) => valuesOf(read).includes('kept'));
  expect(valuesOf(theirs)).toEqual(['outer', 'kept']);
});

test('a fetch of an idle topic gives a consumer no partition to work on, where KafkaJS gives it three', async () => {
  const topic = 'webhook.health';
  const [ours, theirs] = [patched, stock].map(({ Broker }) => jest.spyOn(Broker.prototype, 'fetch'));
  const consumer = at.bus.subscribe({ group: null, topics: [topic], handle: () => undefined });
  const reading = stockRead(at, topic, () => true);
  await eventually(() => [ours, theirs].forEach((spy) => expect(spy).toHaveBeenCalled()));
  const counts = [];
  for (const spy of [ours, theirs])
    counts.push((await spy.mock.results[0].value).responses[0].partitions.length);
  await at.kcat.produce(topic, ['end']);
  await Promise.all([reading, consumer.stop()]);
  expect(counts).toEqual([0, 3]);
});
