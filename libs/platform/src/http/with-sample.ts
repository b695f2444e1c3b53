import { validate } from '@hookyard/contracts';
import { type Json, readJson, toValue } from '@hookyard/json';
import type { z } from 'zod';
import type { Settings } from '../settings/settings.js';

/** Reads a body whose `event` is a sample, which is kept as it was spelled. */
export function readWithSample<Fields>(
  body: Buffer,
  schema: z.ZodType<Fields>,
  settings: Settings,
): { fields: Fields; sample: Json | undefined } {
  const json = readJson(body.length > 0 ? body : Buffer.from('{}'), settings.HOOKYARD_MAX_DEPTH + 2);
  const members = new Map(json.members());
  const sample = members.get('event');
  if (json.kind !== 'object' || sample?.kind !== 'object')
    return { fields: validate(schema, toValue(json)), sample: undefined };
  members.delete('event');
  return {
    fields: validate(schema, Object.fromEntries([...members].map(([name, value]) => [name, toValue(value)]))),
    sample,
  };
}
