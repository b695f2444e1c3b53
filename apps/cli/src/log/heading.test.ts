import { headingOf } from './heading.js';

test.each([
  ['processed', 'delivered', 1, null, ['m/doc: processed, 1 delivery succeeded']],
  ['processed', 'cancelled', 2, 'Why.', ['m/doc: processed but cancelled, 2 deliveries succeeded', 'Why.']],
  [
    'processed',
    'not_sent',
    0,
    'Why.',
    ['m/doc: processed but sent to nobody, 0 deliveries succeeded', 'Why.'],
  ],
  ['processed', 'id_reused', 0, 'Why.', ['m/doc: processed but not sent, 0 deliveries succeeded', 'Why.']],
  ['export_failed', 'failed', 0, 'Why.', ['m/doc: export_failed, 0 deliveries succeeded', 'Why.']],
  ['template_needed', 'not_sent', 0, 'Why.', ['m/doc: template_needed, 0 deliveries succeeded', 'Why.']],
])('a document that is %s and %s', (status, outcome, sent, detail, lines) => {
  expect(headingOf({ mailbox: 'm', id: 'doc', status, outcome, sent, detail })).toEqual(lines);
});
