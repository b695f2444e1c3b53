import { Json, JsonError, readJsonValues } from '@hookyard/json';
import type { FieldError } from '@hookyard/sdk';
import { Failure } from '../terminal/failure.js';
import type { Source } from './sources.js';

/** Above any limit that the API can be given, so the refusal is left to it. */
const LEVELS = 1100;
const NEWLINE = 0x0a;

/** An event, and where it stands. */
export interface Item {
  json: Json;
  file: string;
  /** From 1, in its file. */
  number: number;
  line: number;
}

function valuesOf({ name, bytes }: Source): Json[] {
  try {
    const values = bytes.length > 0 ? [...readJsonValues(bytes, LEVELS)] : [];
    return values.flatMap((value) => (value.kind === 'array' ? [...value.elements()] : [value]));
  } catch (error) {
    throw error instanceof JsonError
      ? new Failure([`${name}: ${error.message}`, 'Nothing was sent.'])
      : error;
  }
}

export function itemsOf(source: Source): Item[] {
  const { name: file, bytes } = source;
  let line = 1;
  let lineEnd = bytes.indexOf(NEWLINE);
  return valuesOf(source).map((json, index) => {
    const start = json.bytes.byteOffset - bytes.byteOffset;
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = bytes.indexOf(NEWLINE, lineEnd + 1)) line++;
    return { json, file, number: index + 1, line };
  });
}

export function placeOf({ file, number, line }: Item): string {
  return `${file}, event ${number} (line ${line})`;
}

export function faultAt(item: Item, { pointer, detail }: FieldError): string {
  return [placeOf(item), pointer.slice(1), detail].filter(Boolean).join(': ');
}

/** The event with these fields where it has none, or null. All else keeps its bytes. */
export function withDefaults(
  event: Json,
  defaults: Partial<Record<'id' | 'mailbox' | 'type', string>>,
): Json {
  if (event.kind !== 'object') return event;
  const members = [...event.members()].filter(
    ([name, value]) => !(Object.hasOwn(defaults, name) && value.kind === 'null'),
  );
  const names = new Set(members.map(([name]) => name));
  // A CloudEvent must bring its own id.
  if (names.has('specversion')) names.add('id');
  const added = Object.entries<string | undefined>(defaults).filter(
    ([name, value]) => value !== undefined && !names.has(name),
  );
  if (added.length === 0) return event;
  const texts = [
    ...added.map(([name, value]) => [name, JSON.stringify(value)]),
    ...members.map(([name, value]) => [name, value.text]),
  ];
  return Json.fromText(`{${texts.map(([name, text = '']) => `${JSON.stringify(name)}:${text}`).join(',')}}`);
}
