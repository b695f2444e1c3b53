import { DOCUMENT_STATUS } from '../../apps/audit/src/documents/document-status.js';
import { useDatabase } from '../support/database.js';

const at = useDatabase('audit', [
  {
    name: 'Deliveries1000000000000',
    sql: 'create table audit.deliveries (event_key int, webhook text, row int, status text, created_at int, changed_at int)',
  },
]);

async function documentStatus(type, deliveries) {
  await at.database.query('truncate audit.deliveries');
  for (const { webhook, row, status, createdAt, changedAt } of deliveries) {
    const values = [webhook, row, status, createdAt, changedAt];
    await at.database.query('insert into audit.deliveries values (1, $1, $2, $3, $4, $5)', values);
  }
  const [{ status }] = await at.database.query(
    `select status from (select 1 as key, $1::text as type) e, lateral (${DOCUMENT_STATUS}) d`,
    [type],
  );
  return status;
}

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
  [
    'a whole table after one of its rows failed',
    [delivery('failed', '1', '1', { row: 1 }), delivery('succeeded', '2')],
    'processed',
  ],
])('%s', async (_, deliveries, status) => {
  expect(await documentStatus('document.processed', deliveries)).toBe(status);
  expect(await documentStatus('template.needed', deliveries)).toBe('template_needed');
});
