import {
  type FieldError,
  type Header,
  type HeadersInput,
  MASK,
  pointerTo,
  Problem,
} from '@hookyard/contracts';
import { MASK_BESIDE_TEXT } from '../masking/mask.js';

const NAME = /^[\w!#$%&'*+.^`|~-]{1,128}$/;
export const SET_BY_HOOKYARD =
  /^(host|content-length|content-encoding|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer|proxy-.*|webhook-(id|timestamp|signature)|hookyard-.*|x-parseur-event)$/i;
const MAX_HEADERS = 50;
const MAX_CHARACTERS = 16_384;

interface HeaderLine {
  pointer: string;
  /** What an error message calls this header, such as "Line 3". */
  label: string;
  name: string;
  value: string | undefined;
}

function linesOf(input: HeadersInput): HeaderLine[] {
  if (typeof input !== 'string') {
    return Object.entries(input).map(([name, value], index) => ({
      pointer: pointerTo(NAME.test(name.trim()) ? ['headers', name] : ['headers']),
      label: `Header ${index + 1}`,
      name: name.trim(),
      value: String(value).trim(),
    }));
  }
  return input.split(/\r\n|\r|\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    const [name = '', ...value] = line.split(':');
    const label = `Line ${index + 1}`;
    return [
      {
        pointer: '/headers',
        label,
        name: name.trim(),
        value: value.length ? value.join(':').trim() : undefined,
      },
    ];
  });
}

/** What is wrong with a header. The message quotes no value, and no invalid name, which may be a misplaced secret. */
function errorOf(
  { label, name, value }: HeaderLine,
  earlier: Header[],
  stored: string | undefined,
): string | undefined {
  if (value === undefined) return `${label} has no colon. Write each header as "Name: value" on one line.`;
  if (!NAME.test(name))
    return `${label} has no valid name. A name has letters, digits, - and _, and no spaces or quotes.`;
  if (SET_BY_HOOKYARD.test(name)) return `${label} sets ${name}, which is Hookyard's to set. Remove it.`;
  if (headerValue(earlier, name) !== undefined)
    return `${label} sets ${name} a second time. Join the values with a comma.`;
  if (/[\r\n]/.test(value))
    return `${label} (${name}) has a line break in its value. Put the value on one line.`;
  if (/[^\t -~]/.test(value))
    return `${label} (${name}) has a value that is not plain ASCII. Percent-encode it.`;
  if (value !== MASK && value.includes(MASK)) return `${label} (${name}) ${MASK_BESIDE_TEXT}`;
  if (value === MASK && stored === undefined)
    return `${label} (${name}) has the mask ${MASK}, but no value is stored under that name.`;
  return undefined;
}

export function headerValue(headers: Header[], name: string): string | undefined {
  return headers.find(([candidate]) => candidate.toLowerCase() === name.toLowerCase())?.[1];
}

/** The names of the headers whose value is the mask. */
export function maskedHeaderNames(input: HeadersInput): string[] {
  return linesOf(input).flatMap(({ name, value }) => (value === MASK ? [name] : []));
}

/** Reads a webhook's headers as they are saved. A masked value stands for the stored one. */
export function parseHeaders(input: HeadersInput, stored: Header[]): Header[] {
  const lines = linesOf(input);
  if (lines.length > MAX_HEADERS || JSON.stringify(input).length > MAX_CHARACTERS) {
    throw Problem.field(
      '/headers',
      `Must be at most ${MAX_HEADERS} headers and ${MAX_CHARACTERS} characters.`,
    );
  }
  const headers: Header[] = [];
  const errors: FieldError[] = [];
  for (const line of lines) {
    const storedValue = headerValue(stored, line.name);
    const detail = errorOf(line, headers, storedValue);
    if (detail) errors.push({ pointer: line.pointer, detail });
    else headers.push([line.name, (line.value === MASK ? storedValue : line.value) ?? '']);
  }
  if (errors.length > 0) throw Problem.invalid(errors);
  return headers;
}
