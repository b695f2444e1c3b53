import { Erasures } from '@hookyard/views';
import { recipientsOf } from './recipients.js';

const [BEFORE, AT, AFTER] = ['08', '09', '10'].map((hour) => `2026-03-01T${hour}:00:00.000Z`);
const emails = ['ops@example.com', 'second@example.com'];
const asking = { notify: { emails, on: ['export_failed'] }, notifySince: AT };
const notice = { account: 'acme', mailbox: 'invoices', document: 'doc', kind: 'export_failed', at: AT };
const viewOf = (mailbox, erasures = new Erasures()) => ({ erasures, mailbox: () => mailbox });

test('a notice goes to each address of a mailbox that asks for its kind', () => {
  expect(recipientsOf(notice, viewOf(asking))).toEqual(emails);
});

test.each([
  ['is of a kind that the mailbox does not ask for', { kind: 'template_needed' }, asking],
  ['arose before the mailbox asked', { at: BEFORE }, asking],
  ['is for a mailbox that asks for nothing', {}, { notify: null, notifySince: null }],
  ['is for a deleted mailbox', {}, undefined],
])('nobody gets a notice that %s', (_, changes, mailbox) => {
  expect(recipientsOf({ ...notice, ...changes }, viewOf(mailbox))).toEqual([]);
});

test('nobody gets a notice about an erased document, unless the notice is newer than the erasure', () => {
  const erasures = new Erasures();
  erasures.add('acme', { mailbox: 'invoices', document: 'doc' }, AT);
  const view = viewOf(asking, erasures);
  expect([AT, AFTER].map((at) => recipientsOf({ ...notice, at }, view))).toEqual([[], emails]);
});
