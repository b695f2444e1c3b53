import { Problem } from '@hookyard/contracts';
import { refusalOf } from '@hookyard/platform';
import { atOnce } from '@hookyard/turns';
import { allOrNone, readBatch, readOne } from './read-events.js';

const limits = { HOOKYARD_MAX_DEPTH: 128, HOOKYARD_MAX_EVENT_BYTES: 2000, HOOKYARD_MAX_BATCH_EVENTS: 4 };
const event = (fields = {}) => ({
  type: 'document.processed',
  mailbox: 'invoices',
  document: 'doc',
  data: {},
  ...fields,
});
const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
const bytesOf = (body) =>
  Buffer.from(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));

/** What `read` returns or, if it refuses, the status, the code and the pointers. */
function outcomeOf(read) {
  try {
    const result = read();
    if (result instanceof Problem) throw result;
    return result;
  } catch (error) {
    const { status, code, errors } = refusalOf(error);
    return [status, code, errors.map(({ pointer }) => pointer)];
  }
}

const one = (body, headers = {}) => outcomeOf(() => atOnce(readOne('acme', bytesOf(body), headers, limits)));
const batch = (body) => outcomeOf(() => allOrNone(atOnce(readBatch('acme', bytesOf(body), limits))));

describe('one event', () => {
  test.each([
    ['broken JSON', '{"type":', 400, 'invalid_json', undefined],
    [
      'bytes that are not UTF-8',
      Buffer.from(JSON.stringify(event({ document: 'é' })), 'latin1'),
      400,
      'invalid_json',
      undefined,
    ],
    ['an array', [event()], 422, 'invalid', ''],
    ['no type', event({ type: undefined }), 422, 'invalid', '/type'],
    ['a type with a space', event({ type: 'was processed' }), 422, 'invalid', '/type'],
    ['no document', event({ document: null }), 422, 'invalid', '/document'],
    ['a fraction as an id', event({ document: 1.5 }), 422, 'invalid', '/document'],
    ['a NUL in an id', event({ id: 'a\0' }), 422, 'invalid', '/id'],
    ['a very long id', event({ document: 'x'.repeat(513) }), 422, 'invalid', '/document'],
    ['data that is text', event({ data: '{}' }), 422, 'invalid', '/data'],
    ['a time with no zone', event({ occurredAt: '2026-03-01T09:30:00' }), 422, 'invalid', '/occurredAt'],
    ['an unknown field', event({ payload: {} }), 422, 'invalid', '/payload'],
    ['a field given twice', `{"data":{},${JSON.stringify(event()).slice(1)}`, 422, 'invalid', '/data'],
    ['another account', event({ account: 'other' }), 422, 'invalid', '/account'],
    ['129 levels', JSON.stringify(event()).replace('{}', nested(129)), 422, 'too_deep', undefined],
    [
      'an event past the size limit',
      event({ data: { text: 'x'.repeat(2000) } }),
      413,
      'too_large',
      undefined,
    ],
  ])('%s is refused', (_, body, status, code, pointer) => {
    expect(one(body)).toEqual([status, code, pointer === undefined ? [] : [pointer]]);
  });

  test("it may name its key's own account", () => {
    expect(one(event({ account: 'acme' }))).toMatchObject({ document: 'doc' });
  });
});

describe('a batch', () => {
  test('an array and NDJSON give the same events', () => {
    const items = [event({ document: 'a' }), event({ document: 'b' })];
    for (const body of [items, items.map((item) => JSON.stringify(item)).join('\r\n\r\n')])
      expect(batch(body).map(({ document }) => document)).toEqual(['a', 'b']);
  });

  test('every bad item is named, and one that is too large decides the status', () => {
    expect(batch([event(), event({ data: [] }), 7])).toEqual([422, 'invalid', ['/1/data', '/2']]);
    expect(batch([7, event({ data: { text: 'x'.repeat(2000) } })])).toEqual([413, 'too_large', ['/0', '/1']]);
  });

  test('it may hold as many events as the limit, and no more', () => {
    expect(batch(Array(4).fill(event()))).toHaveLength(4);
    expect(batch(Array(5).fill(event()))).toEqual([413, 'too_large', []]);
  });
});
