import { derive } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { exhaust } from '@hookyard/store';
import { ClaimExpiry } from '../../apps/renderer/src/events/claim-expiry.js';
import { claim, renewClaims } from '../../apps/renderer/src/events/claims.js';
import { migrations } from '../../apps/renderer/src/migrations.js';
import { useDatabase } from '../support/database.js';

const at = useDatabase('renderer', migrations);

/** Claims records that are written as `id@place`, and returns the place that won each one's id. */
async function winningPlaces(...records) {
  const sources = records.map((record) => {
    const [id, place] = record.split('@');
    return {
      place,
      event: { key: derive(id), account: 'acme', mailbox: 'm', type: 'order.paid', id, document: null },
    };
  });
  return (await claim(at.database, sources)).map(({ winner }) => winner.place);
}

test('an id belongs to its first record, within a batch, across batches, and when a batch comes again', async () => {
  expect(await winningPlaces('a@1', 'a@2', 'b@3')).toEqual(['1', '1', '3']);
  expect(await winningPlaces('c@4', 'a@5', 'b@3', 'c@6')).toEqual(['4', '1', '3', '4']);
});

test('instances that race for an id agree on who has it', async () => {
  for (let n = 0; n < 30; n++) {
    const places = await Promise.all(['1', '2', '3'].map((place) => winningPlaces(`race-${n}@${place}`)));
    expect(new Set(places.flat()).size).toBe(1);
  }
});

test("a task's rows are numbered once, also when a batch comes again or holds a record twice", async () => {
  const firstRowsOf = async (...ids) => {
    const event = { account: 'acme', mailbox: 'm', type: 'task.data', document: null, task: '{"id":1}' };
    const data = Json.fromText('[1,2,3]');
    const sources = ids.map((id) => ({ place: id, event: { ...event, id, key: derive(id) }, data }));
    return (await claim(at.database, sources)).map(({ winner }) => winner.firstRow);
  };
  expect(await firstRowsOf('t1', 't1', 't2')).toEqual([1, 1, 4]);
  expect(await firstRowsOf('t2', 't3')).toEqual([4, 7]);
  expect(await firstRowsOf('t1')).toEqual([1]);
});

test('an id is free again after the retention, unless its event was sent again since', async () => {
  await winningPlaces('old@1', 'resent@2');
  await at.database.query(`update renderer.claims set at = at - interval '4 days'`);
  await renewClaims(at.database, [derive('resent')]);
  await exhaust(new ClaimExpiry(at.database).expire(new Date().toISOString()));
  expect(await winningPlaces('old@3', 'resent@4')).toEqual(['3', '2']);
});
