import { isUtf8 } from 'node:buffer';
import { eventId, Problem } from '@hookyard/contracts';

/** The id that the Idempotency-Key header gives an event. Node reads a header's bytes as Latin-1. */
export function idFromHeader(header: string, index?: number): string {
  const bytes = Buffer.from(header, 'latin1');
  const key = isUtf8(bytes) ? bytes.toString() : header;
  const { data, error } = eventId.safeParse(index === undefined ? key : `${key}:${index}`);
  if (error)
    throw new Problem(422, 'invalid', `The Idempotency-Key header: ${error.issues[0]?.message ?? ''}`);
  return data;
}
