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
  expect(policyOf(webhook, request, [60], 0).keepsItsPlace).toBe(expected);
});

const STANDARD = [5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];
const standard = {
  delays: STANDARD,
  jitter: 0.05,
  onReadTimeout: true,
  onRefusal: true,
  keepsItsPlace: true,
  scheduledAt: 7,
};
const parseur = {
  delays: [60, 240, 540, 960, 1500],
  jitter: 0,
  onReadTimeout: false,
  onRefusal: false,
  keepsItsPlace: false,
  scheduledAt: null,
};

test.each([
  ['event', null, undefined, standard],
  ['webhook.health', null, [1], { ...standard, delays: [1] }],
  [
    'event',
    { delays: [2], recover: false, onReadTimeout: false },
    [1],
    { ...standard, delays: [2], keepsItsPlace: false, onReadTimeout: false },
  ],
  ['event', { policy: 'parseur' }, undefined, parseur],
  ['document.processed', null, [1], { ...parseur, delays: [1] }],
  ['task', { policy: 'standard' }, undefined, standard],
])('the trigger %s with retry %j and the setting %j has its policy', (trigger, retry, setting, expected) => {
  const job = { delivery: { mailbox: 'invoices', request: null }, failedAttempts: 1, scheduledAt: 7 };
  expect(policyOf({ trigger, retry, ordered: true }, job, setting, 0.5)).toEqual({
    ...expected,
    disablesOnGone: true,
  });
});
