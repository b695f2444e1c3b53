import { isUtf8 } from 'node:buffer';
import { Json } from './json.js';
import { CLOSE_ARRAY, COMMA, fail, JsonError, OPEN_ARRAY, type Sizes, skipSpace, skipValue } from './scan.js';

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

function checkEnd(bytes: Buffer, at: number): void {
  const rest = skipSpace(bytes, at);
  if (rest < bytes.length) fail(bytes, rest, 'nothing more');
}

/** Reads one value that is nested at most `levels` deep. */
export function readJson(bytes: Buffer, levels: number): Json {
  const at = start(bytes);
  const json = valueAt(bytes, at, levels);
  checkEnd(bytes, at + json.bytes.length);
  return json;
}

/** Reads the elements of an array, or values that follow one another, as in NDJSON. Each is checked when its turn comes. */
export function* readJsonList(bytes: Buffer, levels: number): Generator<Json, undefined> {
  const at = start(bytes);
  yield* bytes[at] === OPEN_ARRAY ? elementsFrom(bytes, at + 1, levels) : following(bytes, at, levels);
}

function* elementsFrom(bytes: Buffer, from: number, levels: number): Generator<Json, undefined> {
  let at = skipSpace(bytes, from);
  for (let isFirst = true; bytes[at] !== CLOSE_ARRAY; isFirst = false) {
    if (!isFirst) at = bytes[at] === COMMA ? skipSpace(bytes, at + 1) : fail(bytes, at, 'a comma or ]');
    const json = valueAt(bytes, at, levels);
    yield json;
    at = skipSpace(bytes, at + json.bytes.length);
  }
  checkEnd(bytes, at + 1);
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
