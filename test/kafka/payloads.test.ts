import { digestOf, formatDataPlace, RecordType } from '@hookyard/contracts';
import { z } from 'zod';
import { scan, useBroker, withClient } from './broker.js';
import { patched } from './stock.js';

const at = useBroker();
const pointing = new RecordType('delivery.requested', z.object({ n: z.int() }), () => 'key');

/** Writes each text inside a record of a topic, and returns the places of the texts. */
async function stored(topic, texts) {
  await at.bus.publish(texts.map((text) => ({ topic, key: 'key', value: Buffer.from(`<${text}>`) })));
  return (await scan(at, topic)).map(({ partition, offset }, n) => {
    return { topic, partition, offset, start: 1, size: texts[n].length, digest: digestOf(texts[n]) };
  });
}

async function partsFor(places) {
  const records = places.map((place, n) =>
    place
      ? pointing.encodePointing({ n }, formatDataPlace(place))
      : pointing.encode({ n }, Buffer.from('own')),
  );
  const parts = [];
  for await (const part of at.bus.payloads.attach(records, pointing.topic))
    parts.push(part.map((record) => pointing.read(record)));
  return parts;
}

test('neighbours share a fetch, records of one event share a buffer, and a second reader fetches nothing', async () => {
  const [a, b, c] = await stored('event.published', ['a', 'bb', 'ccc']);
  const fetch = jest.spyOn(patched.Broker.prototype, 'fetch');
  for (let reader = 0; reader < 2; reader++) {
    const [read, ...others] = await partsFor([c, a, null, b, a]);
    expect(read.map(({ head, payload }) => `${head.n}${payload}`)).toEqual([
      '0ccc',
      '1a',
      '2own',
      '3bb',
      '4a',
    ]);
    expect(read[4].payload).toBe(read[1].payload);
    expect([others, fetch.mock.calls.length]).toEqual([[], 1]);
  }
  fetch.mockRestore();
});

test('a batch that points to much data comes in bounded parts, in order', async () => {
  const texts = [...'abcde'].map((letter) => letter.repeat(3 * 2 ** 20));
  const parts = await partsFor(await stored('document.processed', texts));
  expect(parts.map((part) => part.map(({ payload }) => digestOf(payload)))).toEqual(
    [texts.slice(0, 2), texts.slice(2, 4), texts.slice(4)].map((part) => part.map(digestOf)),
  );
});

test('data is lost if its record, its partition or its bytes are not there, and the rest is still read', async () => {
  const [trimmed, kept] = await stored('template.needed', ['trimmed', 'kept']);
  await withClient(at.kafka.admin(), async (admin) => {
    const topic = `${at.prefix}template.needed`;
    await admin.fetchTopicOffsets(topic);
    await admin.deleteTopicRecords({ topic, partitions: [{ partition: kept.partition, offset: '1' }] });
  });
  const others = [
    { offset: 2 },
    { offset: 99 },
    { partition: 50 },
    { digest: digestOf('else') },
    { start: 0 },
  ];
  const [read] = await partsFor([trimmed, ...others.map((other) => ({ ...kept, ...other })), kept]);
  expect(read.map(({ payload, isLost }) => [payload?.toString(), isLost])).toEqual([
    ...Array(6).fill([undefined, true]),
    ['kept', false],
  ]);
});
