import { notSentFrom } from './not-sent.js';

const skip = (reason, ...ids) => ({ reason, webhooks: ids.map((id) => ({ id, label: id })), more: 0 });

test.each([
  ['no webhook listens', [skip('no_webhook')], [], ['null no_webhook']],
  ['a reprocess found a webhook', [skip('no_webhook')], ['A'], []],
  ['a reprocess found a paused one', [skip('no_webhook'), skip('paused', 'A')], [], ['A paused']],
  ['the reason changed', [skip('paused', 'A', 'B'), skip('filtered', 'A')], [], ['A filtered', 'B paused']],
  ['one of two got it later', [skip('paused', 'A', 'B')], ['B'], ['A paused']],
])('%s', (_, skips, sentTo, expected) => {
  const notSent = notSentFrom(
    skips,
    sentTo.map((webhook) => ({ webhook })),
    'event',
  );
  expect(notSent.map(({ webhook, reason }) => `${webhook} ${reason}`)).toEqual(expected);
});

test('each webhook gets a message of its own', () => {
  expect(notSentFrom([skip('no_rows', 'A', 'B')], [], 'document').map(({ message }) => message)).toEqual([
    'Not sent to "A": the table has no rows.',
    'Not sent to "B": the table has no rows.',
  ]);
});
