export class JsonError extends Error {
  constructor(
    readonly code: 'invalid_json' | 'too_deep' | 'too_large',
    message: string,
  ) {
    super(message);
  }
}

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const OPEN_ARRAY = 0x5b;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_ARRAY = 0x5d;
const CLOSE_OBJECT = 0x7d;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const MINUS = 0x2d;
const ZERO = 0x30;
const SPACE = 0x20;
const POINT = 0x2e;

function tableOf(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}

/** The bytes that stand for themselves in a string. */
const IS_PLAIN = tableOf(/[ !#-[\]-\xff]/);
const IS_SHORT_ESCAPE = tableOf(/["\\/bfnrt]/);
const IS_HEX = tableOf(/[0-9a-f]/i);

/** Past the end of the text it gives 0, which no rule of JSON accepts. */
function byteAt(bytes: Buffer, at: number): number {
  return (bytes[at] as number) | 0;
}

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

function skipEscape(bytes: Buffer, at: number): number {
  const byte = byteAt(bytes, at);
  if (IS_SHORT_ESCAPE[byte] === 1) return at + 1;
  let end = at + 1;
  while (end < at + 5 && IS_HEX[byteAt(bytes, end)] === 1) end++;
  return byte === 0x75 && end === at + 5 ? end : fail(bytes, at, 'an escape such as \\\\ or \\n');
}

/** Skips a string from somewhere inside it. */
function skipRestOfString(bytes: Buffer, at: number): number {
  for (;;) {
    const byte = byteAt(bytes, at);
    if (IS_PLAIN[byte] === 1) at++;
    else if (byte === QUOTE) return at + 1;
    else if (byte === BACKSLASH) at = skipEscape(bytes, at + 1);
    else if (at >= bytes.length) fail(bytes, at, 'a closing quote');
    else fail(bytes, at, 'a closing quote, or an escape such as \\n for this control character,');
  }
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

function skipDigits(bytes: Buffer, at: number, expected: string): number {
  const start = at;
  while (isDigit(byteAt(bytes, at))) at++;
  return at > start ? at : fail(bytes, at, expected);
}

/** Skips the fraction and the exponent, if there are any, that follow a number's whole part. */
function skipRestOfNumber(bytes: Buffer, at: number): number {
  if (byteAt(bytes, at) === POINT) at = skipDigits(bytes, at + 1, 'a digit');
  if (bytes[at] !== 0x65 && bytes[at] !== 0x45) return at;
  const sign = byteAt(bytes, at + 1);
  return skipDigits(bytes, at + (sign === MINUS || sign === 0x2b ? 2 : 1), 'a digit');
}

function skipWord(bytes: Buffer, at: number, word: string): number {
  for (let i = 1; i < word.length; i++)
    if (byteAt(bytes, at + i) !== word.charCodeAt(i)) fail(bytes, at, 'a value');
  return at + word.length;
}

/** Skips a number, `true`, `false` or `null`. */
function skipBare(bytes: Buffer, at: number): number {
  const first = byteAt(bytes, at);
  if (first === 0x74) return skipWord(bytes, at, 'true');
  if (first === 0x66) return skipWord(bytes, at, 'false');
  if (first === 0x6e) return skipWord(bytes, at, 'null');
  if (first === MINUS) at++;
  return skipRestOfNumber(bytes, byteAt(bytes, at) === ZERO ? at + 1 : skipDigits(bytes, at, 'a value'));
}

/** The size in bytes of each large value of an object or array, keyed by the value's offset from the container's start. */
export type Sizes = Map<number, number>;
const LARGE = 256;

/** The closing bracket of each container around the one that is being read. Scans never overlap, so they share it. */
const outerCloses: number[] = [];

/**
 * Checks the value that starts at `at` and returns where it ends, without building anything. Every byte of every event
 * passes through here. So it is one loop that reads plain strings and digits itself, and spells out `byteAt`: calls to
 * even the smallest functions halve its speed.
 */
export function skipValue(bytes: Buffer, at: number, levels: number, sizes?: Sizes): number {
  const start = at;
  const isPlain = IS_PLAIN;
  let depth = 0;
  let close = 0;
  let memberStart = 0;
  let isName = false;
  for (;;) {
    let byte = (bytes[at] as number) | 0;
    if (byte <= SPACE) byte = (bytes[(at = skipSpace(bytes, at))] as number) | 0;
    if (depth === 1) memberStart = at;
    if (byte === QUOTE) {
      do byte = (bytes[++at] as number) | 0;
      while (isPlain[byte] === 1);
      at = byte === QUOTE ? at + 1 : skipRestOfString(bytes, at);
      if (isName) {
        if (bytes[at] !== COLON) at = skipSpace(bytes, at);
        if (bytes[at] !== COLON) fail(bytes, at, 'a colon');
        at++;
        isName = false;
        continue;
      }
    } else if (isName) {
      fail(bytes, at, 'a name in double quotes');
    } else if (byte > ZERO && byte <= ZERO + 9) {
      do byte = (bytes[++at] as number) | 0;
      while (byte >= ZERO && byte <= ZERO + 9);
      if (byte === POINT || byte === 0x65 || byte === 0x45) at = skipRestOfNumber(bytes, at);
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
      if (depth === levels)
        throw new JsonError('too_deep', `The JSON is nested too deeply at ${place(bytes, at)}.`);
      const ownClose = byte === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
      if (((bytes[++at] as number) | 0) <= SPACE) at = skipSpace(bytes, at);
      if (bytes[at] !== ownClose) {
        outerCloses[depth++] = close;
        close = ownClose;
        isName = close === CLOSE_OBJECT;
        continue;
      }
      at++;
    } else {
      at = skipBare(bytes, at);
    }
    // A value has ended, and so does each container that closes after it.
    for (;;) {
      if (depth === 0) return at;
      if (depth === 1 && at - memberStart >= LARGE) sizes?.set(memberStart - start, at - memberStart);
      byte = (bytes[at] as number) | 0;
      if (byte <= SPACE) byte = (bytes[(at = skipSpace(bytes, at))] as number) | 0;
      if (byte === COMMA) break;
      if (byte !== close) fail(bytes, at, `a comma or ${String.fromCharCode(close)}`);
      at++;
      close = outerCloses[--depth] as number;
    }
    at++;
    isName = close === CLOSE_OBJECT;
  }
}
