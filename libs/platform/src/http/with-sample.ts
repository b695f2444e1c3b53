import { fieldsOfEvent, Problem, validate } from '@hookyard/contracts';
import { buildValue, type Json, readJson } from '@hookyard/json';
import type { Work } from '@hookyard/turns';
import type { z } from 'zod';
import type { Settings } from '../settings/settings.js';
import { MAX_VALUES } from './body.js';

function checkFields(sample: Json): void {
  try {
    fieldsOfEvent(sample);
  } catch (error) {
    throw error instanceof Problem ? error.under('/event') : error;
  }
}

/** Reads a body whose `event` is a sample, which is kept as it was spelled. The sample has few fields of its own. */
export function* readWithSample<Fields>(
  body: Buffer,
  schema: z.ZodType<Fields>,
  settings: Settings,
): Work<{ fields: Fields; sample: Json | undefined }> {
  const json = readJson(body.length > 0 ? body : Buffer.from('{}'), settings.HOOKYARD_MAX_DEPTH + 2);
  const event = (yield* json.pick(['event'])).get('event');
  const sample = event?.kind === 'object' ? event : undefined;
  if (sample) checkFields(sample);
  return { fields: validate(schema, yield* buildValue(json, MAX_VALUES, sample)), sample };
}
