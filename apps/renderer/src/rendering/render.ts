import type { Json } from '@hookyard/json';
import type { Evaluator } from '@hookyard/transform';
import { RenderError } from '../bodies/object-writer.js';
import type { Renderable } from '../events/accepted-event.js';
import {
  checkFanout,
  type Part,
  type Rendering,
  type Setting,
  type Shape,
  shape,
  valuesOf,
} from './shape.js';

export interface Tools extends Setting {
  evaluator: Pick<Evaluator, 'evaluate'>;
}

/** An expression that fails on one row fails that row's delivery alone. */
async function transform(
  shaped: Part[],
  owner: string,
  expression: string,
  { evaluator, limits }: Tools,
): Promise<Rendering> {
  const parts: Part[] = [];
  let bytes = 0;
  for (const part of shaped) {
    const result = await evaluator.evaluate(owner, {
      expression,
      input: part.body as Json,
      maxOutputBytes: limits.HOOKYARD_MAX_BODY_BYTES,
    });
    if ('error' in result) parts.push({ ...part, body: null, failure: result });
    if ('output' in result)
      checkFanout(
        parts.push({ ...part, body: result.output }),
        (bytes += result.output.bytes.length),
        limits,
      );
  }
  return { parts, skipped: parts.length > 0 ? null : 'no_output' };
}

/** Renders an event for a webhook. If its trigger's bodies cannot all be made, the result is one failure. */
export async function render(source: Renderable, webhook: Shape, tools: Tools): Promise<Rendering> {
  try {
    const shaped = shape(source, webhook, tools);
    return webhook.transform === null || shaped.skipped
      ? shaped
      : await transform(shaped.parts, webhook.id, webhook.transform, tools);
  } catch (error) {
    if (!(error instanceof RenderError)) throw error;
    const values = valuesOf(webhook, source.data?.pick(webhook.placeholders));
    return {
      parts: [{ row: null, body: null, values, failure: { error: error.code, detail: error.message } }],
      skipped: null,
    };
  }
}
