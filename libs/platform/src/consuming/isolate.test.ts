import { Outage, SqlMistake } from '@hookyard/contracts';
import { isolate } from './isolate.js';

test('only the records at fault are given up, and the rest are handled in order', async () => {
  const [handled, givenUp] = [[], []];
  const handle = async (records) => {
    if (records.some((record) => record % 5 === 0)) throw new TypeError('bad');
    handled.push(...records);
  };
  await isolate(
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    handle,
    async (record, error) => void givenUp.push([record, error.message]),
  );
  expect(handled).toEqual([1, 2, 3, 4, 6, 7, 8, 9, 11]);
  expect(givenUp).toEqual([
    [5, 'bad'],
    [10, 'bad'],
  ]);
});

test('an outage is no fault of a record', async () => {
  const giveUp = jest.fn();
  await expect(
    isolate([1], () => Promise.reject(new Outage('Postgres', new Error('down'))), giveUp),
  ).rejects.toThrow('Postgres is not available: down');
  expect(giveUp).not.toHaveBeenCalled();
});

test('a SQL mistake is no fault of a record', async () => {
  const [mistake, reject] = [new SqlMistake('no such column'), jest.fn()];
  await expect(isolate([1, 2], () => Promise.reject(mistake), reject)).rejects.toBe(mistake);
  expect(reject).not.toHaveBeenCalled();
});
