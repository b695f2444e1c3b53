import { webhookAggregateOn } from './webhook.aggregate.js';

const [EARLIER, NOW] = ['2026-03-01T08:00:00.000Z', '2026-03-01T09:00:00.000Z'];
const aggregate = webhookAggregateOn(() => NOW);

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
  expect(given(created).when(gone)).toEqual([
    { type: 'gone', switches: { disabledAt: NOW, disabledReason: 'gone' } },
  ]);
  expect(given(created, { type: 'changed', fields: { name: 'Mended' } }).when(gone)).toEqual([]);
  expect(
    given(created, { type: 'gone' }, { type: 'changed', fields: { disabled: false } }).when(gone),
  ).toEqual([]);
  expect(given(created, { type: 'deleted' }).when(gone)).toEqual([]);
});

test('failing too long disables it once, and not again after it was enabled', () => {
  const overdue = { type: 'disableAsFailing', failingSince: EARLIER, detail: 'Down.' };
  const [disabled] = given(created).when(overdue);
  expect(fold([created, disabled])).toMatchObject({
    disabled: true,
    disabledAt: NOW,
    disabledReason: 'failing',
  });
  const [enabled] = given(created, disabled).when({ type: 'change', fields: { disabled: false } });
  expect(enabled.switches).toEqual({ enabledAt: NOW, resumedAt: NOW });
  expect([given(created, disabled).when(overdue), given(created, disabled, enabled).when(overdue)]).toEqual([
    [],
    [],
  ]);
});

test('it notes when it may send again after a hold or a pause', () => {
  const released = given(created, { type: 'changed', fields: { held: true } }).when({
    type: 'change',
    fields: { held: false },
  });
  const activated = given(created, { type: 'paused', mailbox: 'a' }).when({
    type: 'setActive',
    mailbox: 'a',
    active: true,
  });
  expect([...released, ...activated].map(({ switches }) => switches)).toEqual([
    { resumedAt: NOW },
    { resumedAt: NOW },
  ]);
});

test('failures from before it had a limit do not count towards disabling it', () => {
  const [limited] = given(created).when({ type: 'change', fields: { retry: { policy: 'standard' } } });
  const [shortened] = given(created, limited).when({ type: 'change', fields: { disableAfterSeconds: 60 } });
  expect([limited.switches, shortened.switches]).toEqual([{ resumedAt: NOW }, undefined]);
});
