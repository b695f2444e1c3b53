import { Json, readJsonValues } from '@hookyard/json';
import type { RequestBody } from '@hookyard/platform';
import { readForm, readMultipart } from './read-form.js';

export interface HookBody {
  /** The body as it is stored and shown. */
  body: Buffer;
  /** What the flow's steps get. */
  json: Json;
}

const SNIFFED_BYTES = 4096;

/** A form starts with a name and `=`. JSON has a brace, a quote or a line break before any `=`, even in stray quotes or after a comment. */
const FORM_START = /^\s*[^\s={["<][^={"\n]*=/;

/** One JSON value, or several in a row, which become an array. Undefined if there is only space. */
function readValues(text: Buffer, levels: number): Json | undefined {
  const values = Array.from(readJsonValues(text, levels), (value) => value.text);
  return values.length === 0
    ? undefined
    : Json.fromText(values.length === 1 ? values.join() : `[${values.join(',')}]`);
}

/** Reads a body as a form if it is one, and otherwise as JSON whatever its type says, because `curl -d` labels JSON as a form. */
export async function readHook(
  request: RequestBody,
  inflated: Buffer,
  levels: number,
): Promise<HookBody | undefined> {
  const { contentType } = request;
  if (inflated.length === 0) return undefined;
  if (/^multipart\/form-data/i.test(contentType))
    return { body: inflated, json: await readMultipart(inflated, contentType) };
  const isForm =
    /^application\/x-www-form-urlencoded/i.test(contentType) &&
    FORM_START.test(inflated.toString('utf8', 0, SNIFFED_BYTES));
  if (isForm) return { body: inflated, json: readForm(inflated, request.charset, levels) };
  const body = request.decode(inflated);
  const json = readValues(body, levels);
  return json && { body, json };
}
