import { atOnce } from '@hookyard/turns';
import { unknownPatterns } from './check-event-types.js';

const NAMES = ['OrderCreated', 'invoice.paid', 'invoice.payment_failed', 'orders/create', 'ping'];

test.each([
  ['invoice.payed', 'invoice.paid'],
  ['ordercreated', 'OrderCreated'],
  ['invoices.*', 'invoice.paid'],
  ['orders.*', 'orders/create'],
  ['*.payed', 'invoice.paid'],
])('%s matches nothing, and is nearest to %s', (pattern, nearest) => {
  const detail = `"${pattern}" matches no event type of the catalogue. The nearest is "${nearest}".`;
  expect(atOnce(unknownPatterns(['ping', pattern], [], NAMES))).toEqual([
    { pointer: '/eventTypes/1', detail },
  ]);
});

test('a pattern passes if it matches, if the webhook had it, or if there is no catalogue', () => {
  expect(atOnce(unknownPatterns(['*', '*.paid', 'orders/*', 'old'], ['old'], NAMES))).toEqual([]);
  expect(atOnce(unknownPatterns(['any'], [], []))).toEqual([]);
});
