import { isUtf8 } from 'node:buffer';
import { Json, JsonError, readJsonValues } from '@hookyard/json';
import { charsetOf, type RequestBody } from '@hookyard/platform';
import { sliceIsOver, type Work } from '@hookyard/turns';
import { jsonOfForm } from './form-fields.js';
import { readMultipart } from './read-multipart.js';
import { readUrlEncoded } from './read-url-encoded.js';

export interface HookBody {
  /** The body as it is stored and shown. */
  body: Buffer;
  /** What the flow's steps get. */
  json: Json;
}

const SNIFFED_BYTES = 4096;
const NEWLINE = 0x0a;
const JOINED_AT_ONCE = 4096;

/** A form starts with a name and `=`. JSON has a brace, a quote or a line break before any `=`, even in stray quotes or after a comment. */
const FORM_START = /^\s*[^\s={["<][^={"\n]*=/;

/** An object with a quoted name, or an array of objects, arrays or texts. A log line such as `[ALERT] …` is neither. */
const JSON_START = /^\s*(\{\s*"|\[\s*[{["])/;

/** Reads one JSON value, or several in a row, which become an array. Undefined if there is only space. */
function* readValues(text: Buffer, levels: number): Work<Json | undefined> {
  const [values, joined]: [string[], string[]] = [[], []];
  /** Where the value before ends, if that is no object or array. */
  let scalarEnd: number | undefined;
  for (const { bytes, kind, text: source } of readJsonValues(text, levels)) {
    const start = bytes.byteOffset - text.byteOffset;
    // Without this check, the text `2024-12-31` would be read as the three numbers 2024, -12 and -31.
    if (scalarEnd !== undefined && !text.subarray(scalarEnd, start).includes(NEWLINE))
      throw new JsonError('invalid_json', 'Not valid JSON: it has several values on one line.');
    scalarEnd = kind === 'object' || kind === 'array' ? undefined : start + bytes.length;
    // Joining millions of values at once would hold up the event loop.
    if (values.push(source) > JOINED_AT_ONCE) joined.push(values.splice(0).join(','));
    if (sliceIsOver()) yield;
  }
  if (joined.length === 0 && values.length <= 1) return values[0] ? Json.fromText(values[0]) : undefined;
  return Json.fromText(`[${[...joined, ...values].join(',')}]`);
}

/** A `text/plain` body is read as JSON if it is that. Otherwise it is one text, unless it starts like JSON and is broken. */
function* readPlainText(text: Buffer, levels: number): Work<Json | undefined> {
  try {
    return yield* readValues(text, levels);
  } catch (error) {
    const isText = isUtf8(text) && !JSON_START.test(text.toString('utf8', 0, SNIFFED_BYTES));
    if (error instanceof JsonError && isText) return Json.fromText(JSON.stringify(text.toString()));
    throw error;
  }
}

function withoutFinalLineBreaks(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return text.slice(0, end);
}

/**
 * Reads a body as a form if it is one, and otherwise as JSON whatever its type says, because `curl -d` labels JSON as a
 * form. Undefined if the body is empty or has only space.
 */
export function* readHook(
  request: RequestBody,
  inflated: Buffer,
  levels: number,
): Work<HookBody | undefined> {
  const { contentType } = request;
  if (inflated.length === 0) return undefined;
  if (/^multipart\/form-data/i.test(contentType))
    return { body: inflated, json: yield* jsonOfForm(yield* readMultipart(inflated, contentType), levels) };
  const isForm =
    /^application\/x-www-form-urlencoded/i.test(contentType) &&
    FORM_START.test(inflated.toString('utf8', 0, SNIFFED_BYTES));
  if (isForm) {
    const fields = yield* readUrlEncoded(
      withoutFinalLineBreaks(inflated.toString('latin1')),
      charsetOf(contentType),
    );
    return { body: inflated, json: yield* jsonOfForm(fields, levels) };
  }
  const body = request.decode(inflated);
  const json = yield* (/^text\/plain/i.test(contentType) ? readPlainText : readValues)(body, levels);
  return json && { body, json };
}
