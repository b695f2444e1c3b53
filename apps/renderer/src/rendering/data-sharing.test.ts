import { parseDataPlace } from '@hookyard/contracts';
import { dataPlaceOf, isWorthSharing } from './data-sharing.js';

const NOW = Date.UTC(2026, 2, 1);
const DIGEST = 'a'.repeat(32);
const data = Buffer.from(`{"text":"${'x'.repeat(300)}"}`);
const placeOf = (value, bytes, ageMs = 0) => {
  const at = new Date(NOW - ageMs).toISOString();
  const place = dataPlaceOf(
    { topic: 'event.published', partition: 2, offset: 7, at, value },
    bytes,
    DIGEST,
    NOW,
  );
  return place && parseDataPlace(place);
};

test('the place of data says where it lies in its record', () => {
  const value = Buffer.from(`....{"data":${data}}`).subarray(4);
  expect(placeOf(value, value.subarray(8, -1))).toEqual({
    topic: 'event.published',
    partition: 2,
    offset: 7,
    start: 8,
    size: data.length,
    digest: DIGEST,
  });
});

test("a binary CloudEvent's data is found in its value, and data in base64 has no place", () => {
  expect(placeOf(Buffer.from(`\n ${data}\n`), data).start).toBe(2);
  expect(placeOf(Buffer.from(`{"data_base64":"${data.toString('base64')}"}`), data)).toBeUndefined();
});

test('the data of an old record is copied, since the record expires that much sooner, and so is small data', () => {
  expect(placeOf(data, data, 300_000).start).toBe(0);
  expect(placeOf(data, data, 300_001)).toBeUndefined();
  expect(placeOf(data, data.subarray(0, 255))).toBeUndefined();
});

test('a delivery service in another process gets copies, until they add up to 8 KiB', () => {
  expect([8, 9].map((webhooks) => isWorthSharing(1024, webhooks, false))).toEqual([false, true]);
  expect(isWorthSharing(1024, 1, true)).toBe(true);
});
