export class JsonError extends Error {
  constructor(
    readonly code: 'invalid_json' | 'too_deep',
    message: string,
  ) {
    super(message);
  }
}

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const OPEN_ARRAY = 0x5b;
export const OPEN_OBJECT = 0x7b;
const CLOSE_ARRAY = 0x5d;
const CLOSE_OBJECT = 0x7d;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const MINUS = 0x2d;
const ZERO = 0x30;
const ESCAPE = /^(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/;

function place(bytes: Buffer, at: number): string {
  let line = 1;
  let lineStart = 0;
  for (let i = 0; i < at; i++) {
    if (bytes[i] === 0x0a) [line, lineStart] = [line + 1, i + 1];
  }
  return `line ${line}, column ${bytes.toString('utf8', lineStart, at).length + 1}`;
}

/** Throws an error that gives the line and the column. It never quotes the text, which may hold a secret. */
export function fail(bytes: Buffer, at: number, expected: string): never {
  const found = at < bytes.length ? 'at' : 'but the text ends at';
  throw new JsonError('invalid_json', `Not valid JSON: expected ${expected} ${found} ${place(bytes, at)}.`);
}

export function skipSpace(bytes: Buffer, at: number): number {
  for (; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09) break;
  }
  return at;
}

function skipString(bytes: Buffer, at: number): number {
  for (at++; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte === QUOTE) return at + 1;
    if (byte < 0x20) fail(bytes, at, 'a closing quote, or an escape such as \\n for this control character,');
    if (byte !== BACKSLASH) continue;
    at++;
    if (bytes[at] === QUOTE || ESCAPE.test(bytes.toString('latin1', at, at + 5))) continue;
    fail(bytes, at, 'an escape such as \\\\ or \\n');
  }
  return fail(bytes, at, 'a closing quote');
}

function skipDigits(bytes: Buffer, at: number, expected: string): number {
  const start = at;
  while (at < bytes.length && (bytes[at] as number) >= ZERO && (bytes[at] as number) <= ZERO + 9) at++;
  return at > start ? at : fail(bytes, at, expected);
}

function skipNumber(bytes: Buffer, at: number): number {
  if (bytes[at] === MINUS) at++;
  at = bytes[at] === ZERO ? at + 1 : skipDigits(bytes, at, 'a value');
  if (bytes[at] === 0x2e) at = skipDigits(bytes, at + 1, 'a digit');
  if (bytes[at] !== 0x65 && bytes[at] !== 0x45) return at;
  const signed = bytes[at + 1] === MINUS || bytes[at + 1] === 0x2b;
  return skipDigits(bytes, at + (signed ? 2 : 1), 'a digit');
}

function skipWord(bytes: Buffer, at: number, word: string): number {
  for (let i = 1; i < word.length; i++) if (bytes[at + i] !== word.charCodeAt(i)) fail(bytes, at, 'a value');
  return at + word.length;
}

/** The size in bytes of each large value of an object or array, keyed by the value's offset from the container's start. */
export type Sizes = Map<number, number>;
const LARGE = 256;

function skipContainer(bytes: Buffer, at: number, levels: number, close: number, sizes?: Sizes): number {
  const start = at;
  if (levels === 0) throw new JsonError('too_deep', `The JSON is nested too deeply at ${place(bytes, at)}.`);
  at = skipSpace(bytes, at + 1);
  if (bytes[at] === close) return at + 1;
  for (;;) {
    if (close === CLOSE_OBJECT) {
      if (bytes[at] !== QUOTE) fail(bytes, at, 'a name in double quotes');
      at = skipSpace(bytes, skipString(bytes, at));
      if (bytes[at] !== COLON) fail(bytes, at, 'a colon');
      at = skipSpace(bytes, at + 1);
    }
    const end = skipValue(bytes, at, levels - 1);
    if (sizes && end - at >= LARGE) sizes.set(at - start, end - at);
    at = skipSpace(bytes, end);
    if (bytes[at] === close) return at + 1;
    if (bytes[at] !== COMMA) fail(bytes, at, `a comma or ${String.fromCharCode(close)}`);
    at = skipSpace(bytes, at + 1);
  }
}

/** Checks the value that starts at `at` and returns where it ends, without building anything. */
export function skipValue(bytes: Buffer, at: number, levels: number, sizes?: Sizes): number {
  switch (bytes[at]) {
    case QUOTE:
      return skipString(bytes, at);
    case OPEN_OBJECT:
      return skipContainer(bytes, at, levels, CLOSE_OBJECT, sizes);
    case OPEN_ARRAY:
      return skipContainer(bytes, at, levels, CLOSE_ARRAY, sizes);
    case 0x74:
      return skipWord(bytes, at, 'true');
    case 0x66:
      return skipWord(bytes, at, 'false');
    case 0x6e:
      return skipWord(bytes, at, 'null');
    default:
      return skipNumber(bytes, at);
  }
}
