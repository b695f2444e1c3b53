import { Rowset } from '@hookyard/store';
import fc from 'fast-check';
import { useDatabase } from '../support/database.js';

const at = useDatabase('plain', []);

test('rows of every type reach Postgres as they were', async () => {
  const columns = {
    text: fc.string({ unit: 'binary', maxLength: 60, size: 'max' }).map((text) => text.replaceAll('\0', '')),
    bytea: fc.uint8Array().map((array) => Buffer.from(array)),
    uuid: fc.uuid().map((id) => id.replaceAll('-', '')),
    int: fc.integer(),
    bigint: fc.maxSafeInteger(),
    boolean: fc.boolean(),
    timestamptz: fc
      .date({ min: new Date('1000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true })
      .map((date) => date.toISOString()),
  };
  const each = (valueOf) =>
    Object.fromEntries(Object.keys(columns).map((type) => [`a${type}`, valueOf(type)]));
  const rowset = new Rowset(each((type) => type));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.record(each((type) => fc.option(columns[type])))), async (rows) => {
      const text = `select ${rowset.names} from ${rowset.table} order by n`;
      expect(await at.database.query(text, rowset.parameters(rows))).toEqual(rows);
    }),
    { seed: 1, numRuns: 200 },
  );
});
