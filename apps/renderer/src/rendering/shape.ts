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

export interface Setting {
  tableFields: readonly string[];
  limits: Pick<
    Settings,
    'HOOKYARD_MAX_BODY_BYTES' | 'HOOKYARD_MAX_FANOUT_BYTES' | 'HOOKYARD_MAX_FANOUT_DELIVERIES'
  >;
}

const NULL = Json.fromText('null');

export function checkFanout(count: number, bytes: number, limits: Setting['limits']): void {
  const { HOOKYARD_MAX_FANOUT_DELIVERIES: most, HOOKYARD_MAX_FANOUT_BYTES: mostBytes } = limits;
  if (count <= most && bytes <= mostBytes) return;
  const limit = `One event may make at most ${most} requests, of ${mostBytes} bytes in all, for one webhook.`;
  throw new RenderError(
    'too_many_deliveries',
    `${limit} Split the table, or send it whole with table.processed.`,
  );
}

function bodiesOf(
  source: Renderable,
  { trigger, tableField }: Shape,
  { tableFields, limits }: Setting,
): Body[] {
  const maxBodyBytes = limits.HOOKYARD_MAX_BODY_BYTES;
  const context = {
    event: source.event,
    data: source.data ?? NULL,
    tableField: tableField ?? '',
    tableFields,
    maxBodyBytes,
  };
  const bodies: Body[] = [];
  let bytes = 0;
  for (const body of BODIES[trigger](context)) {
    checkBodySize(body.json.bytes.length, maxBodyBytes);
    checkFanout(bodies.push(body), (bytes += body.json.bytes.length), limits);
  }

  return bodies;
}

export function valuesOf(
  { placeholders }: Pick<Shape, 'placeholders'>,
  found: Map<string, Json> | undefined,
): UrlValue[] {
  return placeholders.map((field) => urlValue(field, found?.get(field)));
}

/** The parts that pass the filter, before any transform. Throws a `RenderError` if the bodies cannot all be made. */
export function shape(source: Renderable, webhook: Shape, setting: Setting): Rendering {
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
  const bodies = bodiesOf(source, webhook, setting);
  const parts = bodies.flatMap(({ json, row, source: unflattened }): Part[] => {
    const found =
      perRow || webhook.trigger === 'task'
        ? new Map([...(unflattened?.pick(fields) ?? []), ...inData, ...json.pick(fields)])
        : inData;
    return perRow && !passes(lookupIn(found))
      ? []
      : [{ row, body: json, values: valuesOf(webhook, found), failure: null }];
  });
  if (parts.length > 0) return { parts, skipped: null };
  return { parts, skipped: bodies.length > 0 ? 'filtered' : 'no_rows' };
}
