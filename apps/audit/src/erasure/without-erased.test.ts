import { documentKey } from '@hookyard/contracts';
import { Erasures } from '@hookyard/views';
import { withoutErased } from './without-erased.js';

const [BEFORE, ERASED_AT, AFTER] = [1, 2, 3].map((day) => `2026-03-0${day}T00:00:00.000Z`);
const NONE = { events: [], bodies: [], deliveries: [], entries: [], rejections: [] };
const doc = { account: 'acme', mailbox: 'm', document: 'doc' };
const erasures = new Erasures();
erasures.add('acme', { mailbox: 'm', document: 'doc' }, ERASED_AT);
erasures.add('gone', null, ERASED_AT);

/** The rows of an event whose delivery was attempted after the erasure. */
const rowsOf = (owner, acceptedAt) => ({
  events: [{ ...owner, key: 'k', acceptedAt }],
  bodies: [{ eventKey: 'k' }],
  deliveries: [{ ...owner, eventKey: 'k', createdAt: acceptedAt }],
  entries: [{ ...owner, eventKey: 'k', at: AFTER }],
  rejections: [],
});

test.each([
  ['accepted before the erasure', doc, BEFORE],
  ['accepted in the same millisecond', doc, ERASED_AT],
  ['of a deleted account', { ...doc, account: 'gone', document: null }, AFTER],
])('an event %s leaves no row, and neither does its late outcome alone', (_, owner, acceptedAt) => {
  const rows = rowsOf(owner, acceptedAt);
  expect([withoutErased(rows, erasures), withoutErased({ ...rows, events: [] }, erasures)]).toEqual([
    NONE,
    NONE,
  ]);
});

test.each([
  ['accepted after the erasure', doc, AFTER],
  ['about another document', { ...doc, document: 'other' }, BEFORE],
  ['in another mailbox', { ...doc, mailbox: 'other' }, BEFORE],
  ['of another account', { ...doc, account: 'other' }, BEFORE],
])('an event %s is kept', (_, owner, acceptedAt) => {
  expect(withoutErased(rowsOf(owner, acceptedAt), erasures)).toEqual(rowsOf(owner, acceptedAt));
});

test("earlier rejections are erased, and a later one that names a deleted account is nobody's", () => {
  const rejections = [BEFORE, AFTER].flatMap((at) => [
    { account: 'acme', about: documentKey(doc), at },
    { account: 'gone', about: null, at },
  ]);
  expect(withoutErased({ ...NONE, rejections }, erasures).rejections).toEqual([
    rejections[2],
    { ...rejections[3], account: null },
  ]);
});
