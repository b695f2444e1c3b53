import { mapEach, sliceIsOver, type Work } from '@hookyard/turns';
import { CHARSET_FIELD, decodeField, type Field } from './form-fields.js';
import { split } from './split.js';
import { byteOf, unescape } from './unescape.js';

/** Returns the bytes that URL-encoded text stands for, as a character each. */
function unescapeBytes(text: string): Work<string> {
  return unescape(text, /\+|%([0-9a-f]{2})/gi, ([, hex]) => (hex ? byteOf(hex) : ' '));
}

/**
 * Reads the fields of a URL-encoded form or of a query, whose bytes are given as a character each. URLSearchParams would
 * read every escape as UTF-8, and silently replace those that are not.
 */
export function* readUrlEncoded(text: string, declaredCharset: string | undefined): Work<Field<string>[]> {
  const fields: Field<string>[] = [];
  let charset = declaredCharset;
  for (const pair of split(text, '&')) {
    if (sliceIsOver()) yield;
    if (pair === '') continue;
    const end = `${pair}=`.indexOf('=');
    const name = yield* unescapeBytes(pair.slice(0, end));
    const value = yield* unescapeBytes(pair.slice(end + 1));
    if (name === CHARSET_FIELD && value) charset ??= value;
    fields.push([name, value]);
  }
  const decode = (bytes: string, index: number): string =>
    decodeField(bytes, charset ?? 'utf-8', `Field ${index + 1}`);
  return yield* mapEach(fields.entries(), ([index, [name, value]]) => [
    decode(name, index),
    decode(value, index),
  ]);
}
