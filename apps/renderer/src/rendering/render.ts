import { DATA_LOST, type Failure, needsData, SlowFilter } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import type { Evaluator } from '@hookyard/transform';
import { RenderError } from '../bodies/object-writer.js';
import type { Renderable } from '../events/accepted-event.js';
import {
  checkFanout,
  type Part,
  type Rendering,
  type RenderContext,
  type RenderSettings,
  buildParts,
  urlValuesOf,
} from './build-parts.js';
import type { TimeoutBreaker } from './timeout-breaker.js';

export interface RenderTools extends RenderContext {
  evaluator: Pick<Evaluator, 'evaluate'>;
  breaker: TimeoutBreaker;
}

const ROWS_AT_ONCE = 16;

/** How long a transform may take on all of a table's rows together. Each row also has the limit of one evaluation. */
function tableTimeLimitMs(rows: number): number {
  return 2000 + rows * 0.6;
}

/** An expression that fails on one row fails that row's delivery alone. */
async function transform(
  built: Part[],
  owner: string,
  expression: string,
  { evaluator, limits }: RenderTools,
): Promise<Rendering> {
  const parts: Part[] = [];
  const maxOutputBytes = limits.HOOKYARD_MAX_BODY_BYTES;
  let [bytes, deadline] = [0, Infinity];
  for (let at = 0; at < built.length; at += ROWS_AT_ONCE) {
    if (performance.now() > deadline) {
      throw new RenderError(
        'transform_timeout',
        `The transform took over ${tableTimeLimitMs(built.length) / 1000} s on the ${built.length} rows of this table.`,
      );
    }
    const evaluated = built.slice(at, at + ROWS_AT_ONCE).map(async (part) => ({
      part,
      result: await evaluator.evaluate(owner, { expression, input: part.body as Json, maxOutputBytes }),
    }));
    for (const { part, result } of await Promise.all(evaluated)) {
      if ('error' in result)
        parts.push({ ...part, body: null, failure: { error: result.error, detail: result.detail } });
      if ('output' in result)
        checkFanout(
          parts.push({ ...part, body: result.output }),
          (bytes += result.output.bytes.length),
          limits,
        );
    }
    // The first rows may have waited for a process to start.
    if (at === 0) deadline = performance.now() + tableTimeLimitMs(built.length);
  }
  return { parts, skipped: parts.length > 0 ? null : 'no_output' };
}

function failureOf(error: unknown): Failure {
  if (error instanceof SlowFilter) return { error: 'filter_timeout', detail: error.message };
  if (error instanceof RenderError) return { error: error.code, detail: error.message };
  throw error;
}

/** Renders an event for a webhook. If its trigger's bodies cannot all be made, the result is one failure. */
export async function render(
  source: Renderable,
  webhook: RenderSettings,
  tools: RenderTools,
): Promise<Rendering> {
  const key = `${webhook.id} ${webhook.filter ?? ''} ${webhook.transform ?? ''}`;
  // The log lacks an event's data if that was gone from Kafka when the log read the event.
  const isLost = !source.data && needsData(source.event.type);
  let failure = isLost ? DATA_LOST : tools.breaker.failureIfOpen(key, Date.now());
  try {
    if (!failure) {
      const built = buildParts(source, webhook, tools);
      return webhook.transform === null || built.skipped
        ? built
        : await transform(built.parts, webhook.id, webhook.transform, tools);
    }
  } catch (error) {
    failure = failureOf(error);
    if (failure.error.endsWith('_timeout')) tools.breaker.recordTimeout(key, failure, Date.now());
  }
  const values = urlValuesOf(webhook, source.data?.pick(webhook.placeholders));
  return { parts: [{ row: null, body: null, values, failure }], skipped: null };
}
