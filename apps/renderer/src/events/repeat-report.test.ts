import { eventRendered, placeOf } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { Erasures } from '@hookyard/views';
import { repeatReport } from './repeat-report.js';

const [FIRST_AT, ERASED_AT, REPEAT_AT] = [1, 2, 3].map((day) => `2026-03-0${day}T00:00:00.000Z`);

/** The first event was about `first` and had the data `1`. */
function reportOf(first, document, data, erased) {
  const erasures = new Erasures();
  if (erased) erasures.add('acme', { mailbox: 'm', document: erased }, ERASED_AT);
  const names = { key: 'k', account: 'acme', mailbox: 'm', type: 'order.paid', id: 'e1', document };
  const times = { occurredAt: REPEAT_AT, acceptedAt: REPEAT_AT, position: 1 };
  const event = { ...names, ...times, task: null, firstRow: null, via: null };
  const place = placeOf({ topic: 'event.published', partition: 0, offset: 0, at: FIRST_AT });
  const record = repeatReport(
    {
      source: { event, data: Json.fromText(data) },
      own: { digest: data },
      winner: { place, document: first, digest: '1' },
    },
    erasures,
  );
  if (!record) return undefined;
  const { head, payload } = eventRendered.decode(record.value);
  expect(head.event).toEqual({ ...event, document: first });
  const { differs, ownDocument, firstIsErased } = head;
  return { differs, ownDocument, firstIsErased, data: payload?.toString() };
}

const ownStory = (ownDocument, firstIsErased, data) => ({ differs: true, ownDocument, firstIsErased, data });

test.each([
  ['a retry', 'A', 'A', '1', null, { differs: false }],
  ['new data for the same document', 'A', 'A', '2', null, { differs: true }],
  ['no document', 'A', null, '1', null, { differs: true }],
  ['another document', 'A', 'B', '1', null, ownStory('B', false, '1')],
  ['a document where the first had none', null, 'B', '2', null, ownStory('B', false, '2')],
  ['a retry of an erased event', 'A', 'A', '1', 'A', undefined],
  ['new data for an erased document', 'A', 'A', '2', 'A', ownStory('A', true, undefined)],
  ['another document than the erased one', 'A', 'B', '2', 'A', ownStory('B', true, '2')],
  ['a retry for another document, which was erased', 'A', 'B', '2', 'B', ownStory('B', false, undefined)],
])('%s', (_, first, document, data, erased, expected) => {
  expect(reportOf(first, document, data, erased)).toEqual(expected);
});
