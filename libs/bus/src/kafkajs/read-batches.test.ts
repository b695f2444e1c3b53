import fc from 'fast-check';
import Record from 'kafkajs/src/protocol/recordBatch/record/v0/index.js';
import { RecordBatch } from 'kafkajs/src/protocol/recordBatch/v0/index.js';
import { readBatches, recordsOf } from './read-batches.js';
import { writeBatch } from './write-batch.js';

const NOW = Date.UTC(2026, 2, 1);
const bytes = fc.uint8Array({ maxLength: 300, size: 'max' }).map((array) => Buffer.from(array));
const read = async (fetched, offset = 0) =>
  recordsOf({ topic: 't', partition: 0, offset }, await readBatches(fetched, []));

test('what KafkaJS writes is read back from any offset, and a batch that the broker cut off is left out', async () => {
  const record = fc.record({
    key: fc.option(bytes),
    value: bytes,
    headers: fc.dictionary(fc.stringMatching(/^[a-z_]{1,8}$/), fc.string({ unit: 'grapheme' }), {
      maxKeys: 2,
    }),
    timestampDelta: fc.integer({ min: 0, max: 2 ** 40 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 1 }), fc.nat(), fc.nat(), async (records, skip, cut) => {
      const [firstOffset, skipped] = [2 ** 32 - 2, skip % records.length];
      const { buffer } = await RecordBatch({
        firstOffset,
        firstTimestamp: NOW,
        maxTimestamp: NOW,
        lastOffsetDelta: records.length - 1,
        records: records.map((fields, offsetDelta) => Record({ offsetDelta, ...fields })),
      });
      const expected = records.map(({ key, value, headers, timestampDelta }, index) => ({
        topic: 't',
        partition: 0,
        offset: firstOffset + index,
        at: new Date(NOW + timestampDelta).toISOString(),
        key,
        value,
        headers: Object.keys(headers).length > 0 ? { ...headers } : undefined,
      }));
      const fetched = Buffer.concat([buffer, buffer.subarray(0, cut % buffer.length)]);
      expect(await read(fetched, firstOffset + skipped)).toEqual(expected.slice(skipped));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('what Hookyard writes is read back', async () => {
  const group = fc.record({
    key: bytes,
    records: fc.array(
      fc.record({ value: bytes, headers: fc.constantFrom(undefined, { a: 'é', b: 'x'.repeat(70) }) }),
      { minLength: 1, maxLength: 80, size: 'max' },
    ),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(group, { minLength: 1, maxLength: 3 }), async (groups) => {
      const records = await read(writeBatch(groups, NOW));
      expect(
        records.map(
          ({ key, value, headers }) =>
            `${key.toString('hex')} ${value.toString('hex')} ${JSON.stringify(headers)}`,
        ),
      ).toEqual(
        groups.flatMap(({ key, records: written }) =>
          written.map(
            ({ value, headers }) =>
              `${key.toString('hex')} ${value.toString('hex')} ${JSON.stringify(headers)}`,
          ),
        ),
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});
