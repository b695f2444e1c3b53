import { isUtf8 } from 'node:buffer';
import { Json } from './json.js';
import { fail, JsonError, OPEN_ARRAY, type Sizes, skipSpace, skipValue } from './scan.js';

function start(bytes: Buffer): number {
  if (bytes.length === 0) throw new JsonError('invalid_json', 'Not valid JSON: it is empty.');
  if (!isUtf8(bytes)) {
    throw new JsonError('invalid_json', 'Not valid JSON: the text is not UTF-8. Save or send it as UTF-8.');
  }
  const byteOrderMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return skipSpace(bytes, byteOrderMark ? 3 : 0);
}

function valueAt(bytes: Buffer, at: number, levels: number): Json {
  const sizes: Sizes = new Map();
  return new Json(bytes.subarray(at, skipValue(bytes, at, levels, sizes)), sizes);
}

function only(bytes: Buffer, at: number, levels: number): Json {
  const json = valueAt(bytes, at, levels);
  const rest = skipSpace(bytes, at + json.bytes.length);
  if (rest < bytes.length) fail(bytes, rest, 'nothing more');
  return json;
}

/** Reads one value that is nested at most `levels` deep. */
export function readJson(bytes: Buffer, levels: number): Json {
  return only(bytes, start(bytes), levels);
}

/** Reads the elements of an array, or values that follow one another, as in NDJSON. */
export function* readJsonList(bytes: Buffer, levels: number): Generator<Json, undefined> {
  const at = start(bytes);
  yield* bytes[at] === OPEN_ARRAY ? only(bytes, at, levels + 1).elements() : following(bytes, at, levels);
}

/** Reads values that follow one another. Unlike `readJsonList`, it takes an array for one value. */
export function readJsonValues(bytes: Buffer, levels: number): Generator<Json, undefined> {
  return following(bytes, start(bytes), levels);
}

function* following(bytes: Buffer, at: number, levels: number): Generator<Json, undefined> {
  while (at < bytes.length) {
    const json = valueAt(bytes, at, levels);
    yield json;
    at = skipSpace(bytes, at + json.bytes.length);
  }
}
