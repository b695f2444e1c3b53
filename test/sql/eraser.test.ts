import { erasedTable, Eraser } from '@hookyard/platform';
import { Erasures } from '@hookyard/views';
import { useDatabase } from '../support/database.js';

const at = useDatabase('service', [erasedTable('service')]);

test('a new erasure is purged again a minute later, for what a slow writer added, and then never again', async () => {
  const erasures = new Erasures();
  let purges = 0;
  class Counting extends Eraser {
    async *purge() {
      purges++;
      yield;
    }
  }
  const settle = async (eraser) => {
    while ((await eraser.turn()) <= 0);
    return purges;
  };
  const start = () => new Counting(at.database, { erasures });
  const eraser = start();
  const now = Date.now();
  erasures.add('acme', null, new Date(now).toISOString());
  expect([await settle(eraser), await settle(eraser)]).toEqual([1, 1]);
  // It is not noted as done yet, so a restart does not skip the second purge.
  expect(await settle(start())).toBe(2);

  const clock = jest.spyOn(Date, 'now').mockReturnValue(now + 70_000);
  const later = [await settle(eraser), await settle(start())];
  clock.mockRestore();
  expect(later).toEqual([3, 3]);
});
