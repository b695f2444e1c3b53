import { cover } from './cover.js';

const time = (text) => Date.parse(`2026-03-${text}Z`);
const text = (at) => new Date(at).toISOString().slice(8, 19);
const piecesOf = (from, to, longest, stale = {}) =>
  cover(
    time(from),
    time(to),
    longest,
    Object.entries(stale).map(([at, span]) => ({ span, at: time(at) })),
  ).map(({ source, from, to }) => `${source} ${text(from)} ${text(to)}`);

test('a range is read from the longest sums that fit, and its odd seconds from the log', () => {
  expect(piecesOf('01T22:58:30', '04T01:01:10', 'day')).toEqual([
    'log 01T22:58:30 01T22:59:00',
    'minute 01T22:59:00 01T23:00:00',
    'hour 01T23:00:00 02T00:00:00',
    'day 02T00:00:00 04T00:00:00',
    'hour 04T00:00:00 04T01:00:00',
    'minute 04T01:00:00 04T01:01:00',
    'log 04T01:01:00 04T01:01:10',
  ]);
});

test('no sum is longer than the interval that was asked for', () => {
  expect(piecesOf('01T00:00:00', '03T00:00:00', 'hour', { '01T00:00:00': 'day' })).toEqual([
    'hour 01T00:00:00 03T00:00:00',
  ]);
});

test('a stale sum gives way to shorter ones, and so does every sum that contains it', () => {
  expect(
    piecesOf('01T00:00:00', '04T00:00:00', 'day', { '01T00:00:00': 'day', '02T05:07:00': 'minute' }),
  ).toEqual([
    'hour 01T00:00:00 02T05:00:00',
    'minute 02T05:00:00 02T05:07:00',
    'log 02T05:07:00 02T05:08:00',
    'minute 02T05:08:00 02T06:00:00',
    'hour 02T06:00:00 03T00:00:00',
    'day 03T00:00:00 04T00:00:00',
  ]);
});

test('a range within one minute is read from the log, and an empty one not at all', () => {
  expect(piecesOf('01T00:00:10', '01T00:00:20', 'day')).toEqual(['log 01T00:00:10 01T00:00:20']);
  expect(piecesOf('01T00:00:20', '01T00:00:10', 'day')).toEqual([]);
});
