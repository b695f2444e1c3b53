import { messageOf } from './messages.js';

const NEXT = '2026-03-01T09:31:00.000Z';

function attempt(entry, facts = {}) {
  const usual = { of: 'attempt', label: 'ERP', row: null, round: 0, number: 1, detail: 'It broke.' };
  const follows = { nextAttemptAt: null, exhausted: false, disables: null };
  return messageOf(
    { kind: 'failed', error: 'http_status', ...entry },
    { ...usual, ...follows, ...facts },
    [],
  );
}

test.each([
  [{}, { nextAttemptAt: NEXT }, 'The next try is at 2026-03-01 09:31:00 UTC.'],
  [{ error: 'interrupted' }, { nextAttemptAt: NEXT }, 'It is sent again at once, under the same id.'],
  [{}, { exhausted: true }, 'That was the last try. Send it again once the endpoint is back.'],
  [{}, { disables: 3 }, 'That means it wants no more, so the webhook is disabled.'],
  [
    { error: 'read_timeout' },
    {},
    'It is not retried, because the endpoint may have handled it. Check there before sending it again.',
  ],
  [{}, {}, 'This is not retried. Mend the cause, then send it again.'],
])('a failed attempt with %j and %j says what follows', (entry, facts, follows) => {
  expect(attempt(entry, facts)).toBe(`Attempt 1 to "ERP" failed. It broke. ${follows}`);
});

test.each([
  [{}, '"ERP"'],
  [{ row: 3 }, '"ERP" (row 3)'],
  [{ number: 2 }, '"ERP" on attempt 2'],
  [{ round: 1 }, '"ERP" on attempt 1 after the resend'],
])('a success with %j was delivered to %s', (facts, to) => {
  expect(attempt({ kind: 'delivered', responseStatus: 200, durationMs: 41 }, facts)).toBe(
    `Delivered to ${to}. The endpoint answered 200 in 41 ms.`,
  );
});

test.each([
  ['failed', 'The transform failed.', 'Nothing was sent to "ERP". The transform failed.'],
  ['held', 'The webhook is held.', 'The delivery to "ERP" is held. The webhook is held.'],
  ['released', null, 'The delivery to "ERP" was released.'],
])('a change of the kind %s', (kind, detail, message) => {
  expect(messageOf({ kind }, { of: 'change', label: 'ERP', row: null, round: 0, detail }, [])).toBe(message);
});

test.each([
  [{ of: 'event', type: 'document.processed' }, 'The document was processed (event e1).'],
  [{ of: 'event', type: 'template.needed' }, 'The document needs a template (event e1).'],
  [{ of: 'event', type: 'document.export_failed' }, 'A notice was raised that its export failed.'],
  [{ of: 'event', type: 'order.paid' }, 'The event e1 (order.paid) was received.'],
  [{ of: 'request', request: { kind: 'reprocess', by: 'Ann' } }, 'The document was reprocessed by Ann.'],
  [{ of: 'request', request: { kind: 'test', by: 'Ann' } }, 'A test was sent by Ann.'],
  [
    { of: 'request', request: { id: 'rpl_1', kind: 'all', by: 'Ann' } },
    'The event was replayed by Ann (rpl_1).',
  ],
])('%j says whom it was queued for', (facts, message) => {
  expect([messageOf({ event: 'e1' }, facts, []), messageOf({ event: 'e1' }, facts, ['ERP', 'CRM'])]).toEqual([
    message,
    `${message} Queued for "ERP" and "CRM".`,
  ]);
});

test.each([
  [true, 'with different data. The first one stands: give new data a new id.'],
  [false, 'with the same data, and was not sent twice.'],
])('a repeat says whether its data differed: %s', (differs, message) => {
  expect(messageOf({ event: '42' }, { of: 'repeat', differs }, [])).toBe(
    `Event 42 was handed in again ${message}`,
  );
});

test('a reused id is told to both documents, and only the second learns the name of the other', () => {
  const entry = { event: '42' };
  expect([
    messageOf(entry, { of: 'repeat', differs: true, forAnotherDocument: true }, []),
    messageOf(entry, { of: 'reused_id' }, [], 'A'),
    messageOf(entry, { of: 'reused_id' }, []),
  ]).toEqual([
    'Event 42 was handed in again for another document. The first one stands: give each event its own id.',
    'Event 42 was not sent: its id was already used for another document, "A". Hand it in again under a new id.',
    'Event 42 was not sent: its id was already used for an earlier event. Hand it in again under a new id.',
  ]);
});

test('a skip names ten webhooks, and counts the rest', () => {
  const webhooks = [...'abcdefghijkl'].map((label) => ({ label }));
  expect(messageOf({}, { of: 'skip', skip: { reason: 'filtered', webhooks, more: 3 } }, [])).toBe(
    'Not sent to "a", "b", "c", "d", "e", "f", "g", "h", "i", "j" and 5 more: its filter does not match.',
  );
});

test.each([
  [{ responseStatus: null, durationMs: 12 }, {}, 'Delivered to "ERP", in 12 ms.'],
  [{ responseStatus: null, durationMs: null }, { number: 2 }, 'Delivered to "ERP" on attempt 2.'],
  [
    { responseStatus: 200, durationMs: 9 },
    { batch: { size: 100 } },
    'Delivered to "ERP" in a batch of 100. The endpoint answered 200 in 9 ms.',
  ],
])('a success with %j and %j', (entry, facts, message) => {
  expect(attempt({ kind: 'delivered', ...entry }, facts)).toBe(message);
});

const skipOf = (reason) => ({ of: 'skip', skip: { reason, webhooks: [{ label: 'ERP' }], more: 0 } });

test.each([
  [{ of: 'event', type: 'webhook.health' }, "A webhook's health changed (event e1)."],
  [{ of: 'request', request: { kind: 'reprocess', by: 'Ann' } }, 'The event was reprocessed by Ann.'],
  [skipOf('no_webhook'), 'Not sent: the account has no webhook for events of this type.'],
  [skipOf('other_channel'), 'Not sent to "ERP": the event has none of its channels.'],
  [
    skipOf('disabled'),
    'Not sent to "ERP": the webhook is disabled. To send it, enable the webhook and replay what it missed.',
  ],
  [
    skipOf('paused'),
    'Not sent to "ERP": paused in this mailbox. To send it, activate the webhook here and reprocess the event.',
  ],
])('the story of an event with no document speaks of none: %j', (facts, message) => {
  expect(messageOf({ event: 'e1', document: null }, facts, [])).toBe(message);
});
