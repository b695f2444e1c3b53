import { webhookAggregate as aggregate } from './webhook.aggregate.js';

const created = {
  type: 'created',
  state: { id: 'wh_1', name: null, disabled: false, edition: 0, activeIn: ['a'], pausedIn: [] },
};
const fold = (events) => events.reduce((state, event) => aggregate.evolve(state, event), null);
const given = (...events) => ({
  when: (command) => aggregate.decide({ version: events.length, state: fold(events) }, command),
});

test('a change records only what differs, and nothing if nothing does', () => {
  expect(given(created).when({ type: 'change', fields: { name: 'ERP', disabled: false } })).toEqual([
    { type: 'changed', fields: { name: 'ERP' } },
  ]);
  expect(given(created).when({ type: 'change', fields: { disabled: false } })).toEqual([]);
});

test('it is paused and activated in each mailbox by itself', () => {
  expect(given(created).when({ type: 'setActive', mailbox: 'a', active: true })).toEqual([]);
  expect(given(created).when({ type: 'setActive', mailbox: 'b', active: true })).toEqual([
    { type: 'activated', mailbox: 'b' },
  ]);
  const events = [created, { type: 'activated', mailbox: 'b' }, { type: 'paused', mailbox: 'a' }];
  expect(fold(events)).toEqual({ ...created.state, activeIn: ['b'], pausedIn: ['a'] });
  expect(fold([...events, { type: 'mailbox_deleted', mailbox: 'a' }])).toEqual({
    ...created.state,
    activeIn: ['b'],
  });
});

test('a 410 disables it only if it has not been edited since', () => {
  const gone = { type: 'disableAsGone', edition: 0 };
  expect(given(created).when(gone)).toEqual([{ type: 'gone' }]);
  expect(given(created, { type: 'changed', fields: { name: 'Mended' } }).when(gone)).toEqual([]);
  expect(
    given(created, { type: 'gone' }, { type: 'changed', fields: { disabled: false } }).when(gone),
  ).toEqual([]);
  expect(given(created, { type: 'deleted' }).when(gone)).toEqual([]);
});
