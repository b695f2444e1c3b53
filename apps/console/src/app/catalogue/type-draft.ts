import { ExactJson } from '@hookyard/sdk/client';
import { compact, indent } from '../json/layout';
import { syntaxErrorOf } from '../json/source';
import { invalid } from '../ui/invalid';
import { orNull } from '../ui/typed-text';
import { type EventType, schemaOf } from './event-type';

/** An event type as it stands in the form. Its schema and examples stay text, so that they keep their digits. */
export function draftOf(type?: EventType) {
  return {
    name: type?.name ?? '',
    description: type?.description ?? '',
    schema: indent((type && schemaOf(type)) ?? ''),
    examples: type?.examples.length ? type.examples.map(({ text }) => indent(text)) : [''],
    deprecated: type?.deprecated ?? false,
    enforce: type?.enforce ?? false,
  };
}
export type TypeDraft = ReturnType<typeof draftOf>;

function jsonAt(pointer: string, text: string): ExactJson {
  const error = syntaxErrorOf(text);
  if (error) throw invalid(pointer, error);
  return new ExactJson(compact(text));
}

/** The examples that are sent. An empty box is left out, so the API counts only the others. */
export const filledExamples = (examples: string[]) => examples.filter((text) => orNull(text) !== null);

/** What the API is sent. It throws an error that points at a field whose text is not JSON. */
export function definitionOf({ description, schema, examples, deprecated, enforce }: TypeDraft) {
  return {
    description: orNull(description),
    schema: orNull(schema) === null ? undefined : jsonAt('/schema', schema),
    examples: filledExamples(examples).map((text, index) => jsonAt(`/examples/${index}`, text)),
    deprecated,
    enforce,
  };
}
