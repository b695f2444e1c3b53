import { defineEntity } from '@hookyard/store';
import { LessThan } from 'typeorm';
import { useDatabase } from '../support/database.js';

const notes = defineEntity('notes', {
  id: { type: 'uuid', primary: true },
  byteCount: 'bigint',
  details: 'json',
  sentAt: 'timestamptz',
});
const sql =
  'create table plain.notes (id uuid primary key, byte_count bigint, details json, sent_at timestamptz)';
const at = useDatabase('plain', [{ name: 'Notes1700000000000', sql }], [notes]);

const note = (digit, sentAt = null) => ({ id: digit.repeat(32), byteCount: 7, details: { a: [1] }, sentAt });

test('a repository reads a row as a statement does', async () => {
  const row = note('a', '2026-03-01T09:30:00.500Z');
  await at.database.withRepository(notes, (rows) => rows.insert([{ ...row }, note('b')]));
  const find = (where) => at.database.withRepository(notes, (rows) => rows.findBy(where));
  expect(await find({ sentAt: LessThan('2027-01-01T00:00:00.000Z') })).toEqual([row]);
  expect(await find({ id: note('b').id })).toEqual([note('b')]);
  expect(await at.database.query('select * from plain.notes where id = $1', [row.id])).toEqual([row]);
});

test("a repository takes part in its transaction, and its errors hold none of the row's values", async () => {
  const error = await at.database
    .transaction(async (sql) => {
      await sql.withRepository(notes, (rows) => rows.insert(note('c')));
      await sql.withRepository(notes, (rows) => rows.insert(note('c')));
    })
    .catch((error) => error);
  expect(error.message).toMatch(/^Postgres refused a value: duplicate key/);
  expect(error.parameters).toBeUndefined();
  expect(await at.database.withRepository(notes, (rows) => rows.countBy({ id: note('c').id }))).toBe(0);
});
