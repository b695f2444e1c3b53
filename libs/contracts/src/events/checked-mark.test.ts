import { Json } from '@hookyard/json';
import { checkedJsonOf, hasAcceptedMark } from './checked-mark.js';
import { eventRecord } from './event-record.js';
import { readEvent } from './read-event.js';

const recordOf = (data) =>
  eventRecord('a', 'é', { type: 'order.paid', mailbox: 'm', data: Json.fromText(data) });
const LARGE = `["${'x'.repeat(5000)}"]`;

test("a marked record's data is taken without being scanned", () => {
  // A scan would fail on this data, which no caller would pass.
  const data = LARGE.replace('"]', '"!');
  const event = readEvent(checkedJsonOf(recordOf(data)));
  expect([event.id, event.data.text]).toEqual(['é', data]);
});

test('a mark counts for nothing on other bytes, and small data has none', () => {
  const { value, headers } = recordOf(LARGE);
  expect(checkedJsonOf({ value: Buffer.from(value).fill('!', 200, 201), headers })).toBeUndefined();
  expect(checkedJsonOf({ value, headers: { 'hookyard-checked': 'yes' } })).toBeUndefined();
  expect(recordOf('{}').headers).toBeUndefined();
});

test('an accepted event is marked as that, whatever its size, until its bytes change', () => {
  for (const data of ['{}', LARGE]) {
    const event = { type: 'order.paid', mailbox: 'm', data: Json.fromText(data) };
    const { value, headers } = eventRecord('a', 'é', event, true);
    expect(
      [{ value, headers }, { value: value.subarray(1), headers }, recordOf(data)].map(hasAcceptedMark),
    ).toEqual([true, false, false]);
  }
});
