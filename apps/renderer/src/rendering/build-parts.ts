import {
  type Failure,
  filterOf,
  type Lookup,
  type SkipReason,
  timed,
  type UrlValue,
  type WebhookState,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Settings } from '@hookyard/platform';
import { checkBodySize, RenderError } from '../bodies/object-writer.js';
import { BODIES, type Body } from '../bodies/triggers.js';
import type { Renderable } from '../events/accepted-event.js';
import { urlValue } from './url-values.js';

/** What one delivery will send: its body and URL values, or the failure that left it without a body. */
export interface Part {
  row: number | null;
  body: Json | null;
  values: UrlValue[];
  failure: Failure | null;
}

/** What an event gives one webhook. If it has no parts, `skipped` says why. */
export interface Rendering {
  parts: Part[];
  skipped: SkipReason | null;
}

/** The fields of a webhook that decide what it is sent. */
export type RenderSettings = Pick<
  WebhookState,
  'id' | 'trigger' | 'tableField' | 'placeholders' | 'filter' | 'transform'
>;

export interface RenderContext {
  tableFields: readonly string[];
  limits: Pick<
    Settings,
    'HOOKYARD_MAX_BODY_BYTES' | 'HOOKYARD_MAX_FANOUT_BYTES' | 'HOOKYARD_MAX_FANOUT_DELIVERIES'
  >;
}

const NULL = Json.fromText('null');

export function checkFanout(count: number, bytes: number, limits: RenderContext['limits']): void {
  const { HOOKYARD_MAX_FANOUT_DELIVERIES: maxCount, HOOKYARD_MAX_FANOUT_BYTES: maxBytes } = limits;
  if (count <= maxCount && bytes <= maxBytes) return;
  const limit = `One event may make at most ${maxCount} requests, of ${maxBytes} bytes in all, for one webhook.`;
  throw new RenderError(
    'too_many_deliveries',
    `${limit} Split the table, or send it whole with table.processed.`,
  );
}

function bodiesOf(
  source: Renderable,
  { trigger, tableField }: RenderSettings,
  { tableFields, limits }: RenderContext,
): Body[] {
  const maxBodyBytes = limits.HOOKYARD_MAX_BODY_BYTES;
  const input = {
    event: source.event,
    data: source.data ?? NULL,
    tableField: tableField ?? '',
    tableFields,
    maxBodyBytes,
  };
  const bodies: Body[] = [];
  let bytes = 0;
  for (const body of BODIES[trigger](input)) {
    checkBodySize(body.json.bytes.length, maxBodyBytes);
    checkFanout(bodies.push(body), (bytes += body.json.bytes.length), limits);
  }

  return bodies;
}

export function urlValuesOf(
  { placeholders }: Pick<RenderSettings, 'placeholders'>,
  found: Map<string, Json> | undefined,
): UrlValue[] {
  return placeholders.map((field) => urlValue(field, found?.get(field)));
}

/** The parts that pass the filter, before any transform. Throws a `RenderError` if the bodies cannot all be made. */
export function buildParts(source: Renderable, webhook: RenderSettings, context: RenderContext): Rendering {
  const filter = webhook.filter === null ? undefined : filterOf(webhook.filter);
  const passes = filter ? timed(filter, source.data?.bytes.length ?? 0) : () => true;
  const fields = [...webhook.placeholders, ...(filter?.fields ?? [])];
  const inData = (source.data ?? NULL).pick(fields);
  const lookupIn =
    (found: Map<string, Json>): Lookup =>
    (field) =>
      found.get(field);
  const perRow = webhook.trigger === 'table.processed.flattened';
  if (!perRow && !passes(lookupIn(inData))) return { parts: [], skipped: 'filtered' };
  const bodies = bodiesOf(source, webhook, context);
  const parts = bodies.flatMap(({ json, row, source: unflattened }): Part[] => {
    const found =
      perRow || webhook.trigger === 'task'
        ? new Map([...(unflattened?.pick(fields) ?? []), ...inData, ...json.pick(fields)])
        : inData;
    return perRow && !passes(lookupIn(found))
      ? []
      : [{ row, body: json, values: urlValuesOf(webhook, found), failure: null }];
  });
  if (parts.length > 0) return { parts, skipped: null };
  return { parts, skipped: bodies.length > 0 ? 'filtered' : 'no_rows' };
}
