import { Json, JsonError, readJsonValues } from '@hookyard/json';
import type { FieldError } from '@hookyard/sdk';
import { Failure } from '../terminal/failure.js';
import type { Source } from './sources.js';

/** This is deeper than any nesting limit that the API can be configured with, so the API decides what is too deep. */
const MAX_DEPTH = 1100;
const NEWLINE = 0x0a;

/** An event from the input, with its location for error messages. */
export interface InputEvent {
  json: Json;
  file: string;
  /** The event's position in its file, counted from 1. */
  number: number;
  line: number;
}

function valuesOf({ name, bytes }: Source): Json[] {
  try {
    const values = bytes.length > 0 ? [...readJsonValues(bytes, MAX_DEPTH)] : [];
    return values.flatMap((value) => (value.kind === 'array' ? [...value.elements()] : [value]));
  } catch (error) {
    throw error instanceof JsonError
      ? new Failure([`${name}: ${error.message}`, 'Nothing was sent.'])
      : error;
  }
}

export function eventsOf(source: Source): InputEvent[] {
  const { name: file, bytes } = source;
  let line = 1;
  let lineEnd = bytes.indexOf(NEWLINE);
  return valuesOf(source).map((json, index) => {
    const start = json.bytes.byteOffset - bytes.byteOffset;
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = bytes.indexOf(NEWLINE, lineEnd + 1)) line++;
    return { json, file, number: index + 1, line };
  });
}

export function locationOf({ file, number, line }: InputEvent): string {
  return `${file}, event ${number} (line ${line})`;
}

export function describeError(event: InputEvent, { pointer, detail }: FieldError): string {
  return [locationOf(event), pointer.slice(1), detail].filter(Boolean).join(': ');
}

/** Fills in the default for each field that the event lacks or has as null. All other values keep their source text. */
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
