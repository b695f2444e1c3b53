import { eventTypePattern, listensTo } from './trigger.js';

const TYPES = [
  'order.paid',
  'order.item.added',
  'orders.paid',
  'user.paid',
  'document.processed',
  'task.data',
  'task.other',
];

test.each([
  [null, ['order.paid', 'order.item.added', 'orders.paid', 'user.paid', 'task.other']],
  [['order.*'], ['order.paid', 'order.item.added']],
  [['*.paid'], ['order.paid', 'orders.paid', 'user.paid']],
  [
    ['order.*.added', 'user.paid'],
    ['order.item.added', 'user.paid'],
  ],
  [['document.*', 'task.*'], ['task.other']],
])('the event trigger with %j takes %j', (eventTypes, taken) => {
  expect(TYPES.filter((type) => listensTo({ trigger: 'event', eventTypes }, type))).toEqual(taken);
});

test.each([
  ['orders/*', 'orders/items/add', 'orders.create'],
  ['*:paid', 'shop.order:paid', 'shop:order:paid'],
  ['(a|b).c', '(a|b).c', 'a.c'],
  ['[x]+\\d$', '[x]+\\d$', 'x1'],
  ['ping', 'ping', 'pings'],
])('%s takes %s, and not %s', (pattern, ...types) => {
  const eventTypes = [eventTypePattern.parse(pattern)];
  expect(types.map((type) => listensTo({ trigger: 'event', eventTypes }, type))).toEqual([true, false]);
});

test.each(['', 'a b', 'order*', 'ord*.paid', '**', 'x'.repeat(257)])('%s is not a pattern', (pattern) => {
  expect(eventTypePattern.safeParse(pattern).success).toBe(false);
});
