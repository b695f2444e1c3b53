import { policyOf } from './policy.js';

test.each([
  ['to an ordered webhook', true, { ordered: true }, {}],
  ['of a task', true, {}, { taskKey: 'task' }],
  ['that has no order', false, {}, {}],
  ['to an ordered webhook that does not recover', false, { ordered: true, retry: null }, {}],
  ['of a test', false, { ordered: true }, { taskKey: 'task', delivery: { request: 'test_1' } }],
])('a delivery %s keeps its place after its last retry: %s', (_, expected, settings, fields) => {
  const webhook = { retry: { recover: true }, ordered: false, placeholders: [], category: null, ...settings };
  const request = { delivery: { mailbox: 'invoices', request: null }, taskKey: null, ...fields };
  expect(policyOf(webhook, request, [60]).keepsItsPlace).toBe(expected);
});
