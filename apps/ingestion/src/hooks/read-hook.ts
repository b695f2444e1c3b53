import { isUtf8 } from 'node:buffer';
import { Json, JsonError, readJsonValues } from '@hookyard/json';
import { charsetOf, type RequestBody } from '@hookyard/platform';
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

/** A form starts with a name and `=`. JSON has a brace, a quote or a line break before any `=`, even in stray quotes or after a comment. */
const FORM_START = /^\s*[^\s={["<][^={"\n]*=/;

/** An object with a quoted name, or an array of objects, arrays or texts. A log line such as `[ALERT] …` is neither. */
const JSON_START = /^\s*(\{\s*"|\[\s*[{["])/;

/** Reads one JSON value, or several in a row, which become an array. Undefined if there is only space. */
function readValues(text: Buffer, levels: number): Json | undefined {
  const values: string[] = [];
  /** Where the value before ends, if that is no object or array. */
  let scalarEnd: number | undefined;
  for (const { bytes, kind, text: source } of readJsonValues(text, levels)) {
    const start = bytes.byteOffset - text.byteOffset;
    // Without this check, the text `2024-12-31` would be read as the three numbers 2024, -12 and -31.
    if (scalarEnd !== undefined && !text.subarray(scalarEnd, start).includes(NEWLINE))
      throw new JsonError('invalid_json', 'Not valid JSON: it has several values on one line.');
    scalarEnd = kind === 'object' || kind === 'array' ? undefined : start + bytes.length;
    values.push(source);
  }
  if (values.length === 0) return undefined;
  return Json.fromText(values.length === 1 ? values.join() : `[${values.join(',')}]`);
}

/** A `text/plain` body is read as JSON if it is that. Otherwise it is one text, unless it starts like JSON and is broken. */
function readPlainText(text: Buffer, levels: number): Json | undefined {
  try {
    return readValues(text, levels);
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
export function readHook(request: RequestBody, inflated: Buffer, levels: number): HookBody | undefined {
  const { contentType } = request;
  if (inflated.length === 0) return undefined;
  if (/^multipart\/form-data/i.test(contentType))
    return { body: inflated, json: jsonOfForm(readMultipart(inflated, contentType), levels) };
  const isForm =
    /^application\/x-www-form-urlencoded/i.test(contentType) &&
    FORM_START.test(inflated.toString('utf8', 0, SNIFFED_BYTES));
  if (isForm) {
    const fields = readUrlEncoded(
      withoutFinalLineBreaks(inflated.toString('latin1')),
      charsetOf(contentType),
    );
    return { body: inflated, json: jsonOfForm(fields, levels) };
  }
  const body = request.decode(inflated);
  const json = /^text\/plain/i.test(contentType) ? readPlainText(body, levels) : readValues(body, levels);
  return json && { body, json };
}
