import { Erasures } from '@hookyard/views';
import { recipientsOf } from './recipients.js';

const [BEFORE, AT, AFTER] = ['08', '09', '10'].map((hour) => `2026-03-01T${hour}:00:00.000Z`);
const emails = ['ops@example.com', 'second@example.com'];
const asking = { notify: { emails, on: ['export_failed'] }, notifySince: AT };
const notice = { account: 'acme', mailbox: 'invoices', document: 'doc', kind: 'export_failed', at: AT };
const listed = emails.map((recipient) => ({ recipient, account: 'acme', mailbox: 'invoices' }));
const viewOf = (mailbox, erasures = new Erasures()) => ({ erasures, mailbox: () => mailbox });

test('a notice goes to each address of a mailbox that asks for its kind', () => {
  expect(recipientsOf(notice, viewOf(asking))).toEqual(listed);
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
  expect([AT, AFTER].map((at) => recipientsOf({ ...notice, at }, view))).toEqual([[], listed]);
});

test("a webhook's health goes to the operator, its mailboxes and its own addresses, and to each address once", () => {
  const view = {
    ...viewOf({ ...asking, notify: { emails, on: ['webhook_failing'] } }),
    webhook: () => ({
      activeIn: ['invoices', 'orders'],
      notify: { emails: ['OPS@example.com', 'own@example.com'] },
    }),
  };
  const failing = { ...notice, kind: 'webhook_failing', document: undefined, webhook: { id: 'wh_1' } };
  expect(recipientsOf(failing, view, ['second@example.com'])).toEqual([
    { recipient: 'second@example.com', account: '', mailbox: '' },
    listed[0],
    { ...listed[0], recipient: 'own@example.com' },
  ]);
});

test('nobody gets a notice that an erased event raised', () => {
  const erasures = new Erasures();
  erasures.add('acme', { mailbox: 'invoices', event: 'erased' }, AT);
  const raisedBy = (id) =>
    recipientsOf({ ...notice, event: { id, type: 'template.needed' } }, viewOf(asking, erasures));
  expect(['erased', 'kept'].map(raisedBy)).toEqual([[], listed]);
});
