import { time, timeBound } from './fields.js';

test.each([
  '2026-03-01T09:30:00Z',
  '2026-03-01t09:30:00z',
  '2026-03-01T10:30:00+01:00',
  '2026-03-01T10:30:00+0100',
  '2026-03-01 09:30:00.000123+00',
  ' 2026-03-01T04:30:00-05:00 ',
])('%j is one moment', (text) => {
  expect(time.parse(text)).toBe('2026-03-01T09:30:00.000Z');
});

test.each([
  '2026-03-01T09:30:00',
  '2026-03-01',
  '01/03/2026',
  '2026-02-30T00:00:00Z',
  '0000-01-01T00:00:00Z',
  '9999-12-31T23:59:59-12:00',
  1772357400,
])('%j is not a time', (text) => {
  expect(time.safeParse(text).success).toBe(false);
});

test('a query may give a date alone, or lose its plus sign', () => {
  expect(timeBound.parse('2026-03-01')).toBe('2026-03-01T00:00:00.000Z');
  expect(timeBound.parse('2026-03-01T10:30:00 01:00')).toBe('2026-03-01T09:30:00.000Z');
});
