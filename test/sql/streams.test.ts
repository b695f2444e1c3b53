import { EventStore, eventStoreTables, lifecycle, streamVersions } from '@hookyard/store';
import { useDatabase } from '../support/database.js';

const at = useDatabase('things', [{ name: 'Streams1798600000000', sql: eventStoreTables('things') }]);
const things = new EventStore('things', lifecycle('thing'));

test("the check at start-up finds each stream's encrypted secrets, whatever text a user has stored beside them", async () => {
  const sealed = '0123abcd.Ab_-9';
  const states = [
    { id: 'nul', transform: '"\0"', sealed },
    { id: 'surrogate', transform: '"\ud800"', sealed },
    { id: 'lookalike', headers: { sealed: '***' }, transform: '{"sealed":"ffffffff.x"}', sealed },
    { id: 'none' },
  ];
  for (const state of states)
    await things.execute(at.database, { account: 'acme', id: state.id }, { type: 'create', state }, 'a test');
  const found = await streamVersions(at.database, 'things');
  expect(Object.fromEntries(found.map((stream) => [stream.id, stream.sealed]))).toEqual({
    nul: sealed,
    surrogate: sealed,
    lookalike: sealed,
    none: null,
  });
});
