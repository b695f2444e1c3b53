import { documentStatus } from './document-status.js';

const delivery = (status, createdAt = '1', changedAt = createdAt, fields = {}) => ({
  webhook: 'a',
  row: null,
  status,
  createdAt,
  changedAt,
  ...fields,
});

test.each([
  ['no delivery', [], 'processed'],
  ['one cancelled', [delivery('cancelled')], 'processed'],
  ['one held', [delivery('succeeded'), delivery('held')], 'exporting'],
  ['a failure beside an unfinished one', [delivery('failed'), delivery('retrying')], 'export_failed'],
  [
    "another webhook's later success",
    [delivery('failed'), delivery('succeeded', '2', '2', { webhook: 'b' })],
    'export_failed',
  ],
  [
    "another row's later success",
    [delivery('failed', '1', '1', { row: 1 }), delivery('succeeded', '1', '2', { row: 2 })],
    'export_failed',
  ],
  ['a reprocess that succeeded', [delivery('failed'), delivery('succeeded', '2')], 'processed'],
  [
    'a reprocess that succeeded while the first still retried',
    [delivery('failed', '1', '9'), delivery('succeeded', '2')],
    'processed',
  ],
  ['a reprocess that failed', [delivery('succeeded'), delivery('failed', '2')], 'export_failed'],
  [
    'the first resent after a failed reprocess',
    [delivery('succeeded', '1', '3'), delivery('failed', '2')],
    'processed',
  ],
  [
    'rows after a rendering that failed whole',
    [delivery('failed'), delivery('succeeded', '2', '2', { row: 1 })],
    'processed',
  ],
])('%s', (_, deliveries, status) => {
  expect(documentStatus('document.processed', deliveries)).toBe(status);
  expect(documentStatus('template.needed', deliveries)).toBe('template_needed');
});
