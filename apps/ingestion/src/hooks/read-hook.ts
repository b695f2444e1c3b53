import { Json, readJson, readJsonList } from '@hookyard/json';
import type { RequestBody } from '@hookyard/service';
import { readForm, readMultipart } from './read-form.js';

export interface HookBody {
  /** For people to read. */
  body: Buffer;
  json: Json;
}

const SNIFFED_BYTES = 4096;

function firstCharacter(bytes: Buffer): string {
  return bytes.toString('utf8', 0, SNIFFED_BYTES).trimStart().charAt(0);
}

/** One JSON value, or several in a row, which become an array. Undefined if there is only space. */
function readValues(text: Buffer, levels: number): Json | undefined {
  if (firstCharacter(text) === '[') return readJson(text, levels);
  const values = Array.from(readJsonList(text, levels), (value) => value.text);
  return values.length === 0
    ? undefined
    : Json.fromText(values.length === 1 ? values.join() : `[${values.join(',')}]`);
}

/** A form, or else JSON whatever the type says: `curl -d` calls its JSON a form. */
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
    /^application\/x-www-form-urlencoded/i.test(contentType) && !/[{["<]/.test(firstCharacter(inflated));
  if (isForm && inflated.includes('='))
    return { body: inflated, json: readForm(inflated, request.charset, levels) };
  const body = request.decode(inflated);
  const json = readValues(body, levels);
  return json && { body, json };
}
