import { isUtf8 } from 'node:buffer';
import { eventId, type EventInput, newId, Problem } from '@hookyard/contracts';

/** An event's own id, or else the one that the Idempotency-Key header gives it, or else a new one. `index` is its place in a batch. */
export function eventIdOf(
  { id }: Pick<EventInput, 'id'>,
  header: string | undefined,
  index?: number,
): string {
  if (id !== undefined) return id;
  if (!header) return newId('evt');
  // Node reads a header's bytes as Latin-1.
  const bytes = Buffer.from(header, 'latin1');
  const key = isUtf8(bytes) ? bytes.toString() : header;
  const { data, error } = eventId.safeParse(index === undefined ? key : `${key}:${index}`);
  if (error)
    throw new Problem(422, 'invalid', `The Idempotency-Key header: ${error.issues[0]?.message ?? ''}`);
  return data;
}
