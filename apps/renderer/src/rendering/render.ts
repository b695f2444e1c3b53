import {
  type Failure,
  type Lookup,
  type SkipReason,
  testOf,
  type UrlValue,
  type WebhookState,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Settings } from '@hookyard/service';
import type { Evaluator } from '@hookyard/transform';
import { checkBodySize, RenderError } from '../bodies/object-writer.js';
import { BODIES } from '../bodies/triggers.js';
import type { Renderable } from '../events/accepted-event.js';
import { urlValue } from './url-values.js';

/** One delivery's worth of an event: a body, or the reason why there is none. */
export interface Part {
  row: number | null;
  body: Json | null;
  values: UrlValue[];
  failure: Failure | null;
}

/** `skipped` says why there are no parts. */
export interface Rendering {
  parts: Part[];
  skipped: SkipReason | null;
}

export type Shape = Pick<
  WebhookState,
  'id' | 'trigger' | 'tableField' | 'placeholders' | 'filter' | 'transform'
>;

export interface Tools {
  tableFields: readonly string[];
  limits: Pick<
    Settings,
    'HOOKYARD_MAX_BODY_BYTES' | 'HOOKYARD_MAX_FANOUT_BYTES' | 'HOOKYARD_MAX_FANOUT_DELIVERIES'
  >;
  evaluator: Pick<Evaluator, 'evaluate'>;
}

const NULL = Json.fromText('null');

function checkFanout(count: number, bytes: number, limits: Tools['limits']): void {
  const { HOOKYARD_MAX_FANOUT_DELIVERIES: most, HOOKYARD_MAX_FANOUT_BYTES: mostBytes } = limits;
  if (count <= most && bytes <= mostBytes) return;
  const limit = `One event may make at most ${most} requests, of ${mostBytes} bytes in all, for one webhook.`;
  throw new RenderError(
    'too_many_deliveries',
    `${limit} Split the table, or send it whole with table.processed.`,
  );
}

/** Every row asks for the same fields, and each search reads the whole of the data. */
function lookupIn(data: Json): Lookup {
  const found = new Map<string, Json | undefined>();
  return (field) => (found.has(field) ? found : found.set(field, data.find(field))).get(field);
}

function valuesOf({ placeholders }: Shape, lookup: Lookup): UrlValue[] {
  return placeholders.map((field) => urlValue(field, lookup(field)));
}

/** The parts that pass the filter, before any transform. */
function shape(
  { event, data = NULL }: Renderable,
  webhook: Shape,
  { tableFields, limits }: Tools,
): Rendering {
  const inData = lookupIn(data);
  const passes = webhook.filter === null ? () => true : testOf(webhook.filter);
  const perRow = webhook.trigger === 'table.processed.flattened';
  if (!perRow && !passes(inData)) return { parts: [], skipped: 'filtered' };
  const maxBodyBytes = limits.HOOKYARD_MAX_BODY_BYTES;
  const parts: Part[] = [];
  let [bodies, bytes] = [0, 0];
  for (const { json, row } of BODIES[webhook.trigger]({
    event,
    data,
    tableField: webhook.tableField ?? '',
    tableFields,
    maxBodyBytes,
  })) {
    checkBodySize(json.bytes.length, maxBodyBytes);
    checkFanout(++bodies, (bytes += json.bytes.length), limits);
    const lookup: Lookup =
      perRow || webhook.trigger === 'task' ? (field) => json.find(field) ?? inData(field) : inData;
    if (!perRow || passes(lookup))
      parts.push({ row, body: json, values: valuesOf(webhook, lookup), failure: null });
  }
  if (parts.length > 0) return { parts, skipped: null };
  return { parts, skipped: bodies > 0 ? 'filtered' : 'no_rows' };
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
      input: part.body ?? NULL,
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
    const failure = { error: error.code, detail: error.message };
    return {
      parts: [{ row: null, body: null, values: valuesOf(webhook, lookupIn(source.data ?? NULL)), failure }],
      skipped: null,
    };
  }
}
