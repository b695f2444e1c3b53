import { badgeOf, DOCUMENT_STATUSES, OUTCOMES } from './badges.js';

test('only what was delivered is green', () => {
  const pairs = [null, ...Object.keys(DOCUMENT_STATUSES)].flatMap((status) =>
    Object.keys(OUTCOMES).map((outcome) => [status, outcome]),
  );
  expect(pairs.filter(([status, outcome]) => badgeOf(status, outcome).tone === 'success')).toEqual([
    [null, 'delivered'],
    ['processed', 'delivered'],
  ]);
});

test.each([
  ['processed', 'cancelled', 'Cancelled'],
  ['processed', 'not_sent', 'Sent to nobody'],
  ['template_needed', 'not_sent', 'Template needed'],
  ['template_needed', 'id_reused', 'Id reused'],
  ['export_failed', 'failed', 'Export failed'],
  [null, 'failed', 'Failed'],
])('%s with the outcome %s reads "%s"', (status, outcome, label) => {
  expect(badgeOf(status, outcome).label).toBe(label);
});
