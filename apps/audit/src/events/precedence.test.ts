import { precedenceOf } from './precedence.js';

// The numbers are spelt out because the log has stored them.
test.each([
  ['document.processed', null, 2],
  ['template.needed', null, 2],
  ['order.paid', null, 1],
  ['document.export_failed', null, 0],
  ['document.processed', { kind: 'test' }, -1],
  ['document.processed', { kind: 'reprocess' }, undefined],
  ['document.processed', { kind: 'missed' }, undefined],
])('a %s event with the request %j has the precedence %s', (type, request, precedence) => {
  expect(precedenceOf(type, request)).toBe(precedence);
});
