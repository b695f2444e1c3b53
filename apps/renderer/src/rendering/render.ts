import type { Failure, UrlValue, WebhookState } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import type { Settings } from '@hookyard/service';
import { checkBodySize, RenderError } from '../bodies/object-writer.js';
import { bodiesOf } from '../bodies/triggers.js';
import type { Renderable } from '../events/accepted-event.js';
import { urlValue } from './url-values.js';

/** One delivery's worth of an event: a body, or the reason why there is none. */
export interface Part {
  row: number | null;
  body: Json | null;
  values: UrlValue[];
  failure: Failure | null;
}

export type Limits = Pick<
  Settings,
  'HOOKYARD_MAX_BODY_BYTES' | 'HOOKYARD_MAX_FANOUT_BYTES' | 'HOOKYARD_MAX_FANOUT_DELIVERIES'
>;

function checkFanout(count: number, bytes: number, limits: Limits): void {
  const { HOOKYARD_MAX_FANOUT_DELIVERIES: most, HOOKYARD_MAX_FANOUT_BYTES: mostBytes } = limits;
  if (count <= most && bytes <= mostBytes) return;
  const limit = `One event may make at most ${most} requests, of ${mostBytes} bytes in all, for one webhook.`;
  throw new RenderError(
    'too_many_deliveries',
    `${limit} Split the table, or send it whole with table.processed.`,
  );
}

/** Renders an event for a webhook. If any part cannot be made, the result is one failure and nothing is sent. */
export function render(
  source: Renderable,
  webhook: WebhookState,
  tableFields: readonly string[],
  limits: Limits,
): Part[] {
  const maxBodyBytes = limits.HOOKYARD_MAX_BODY_BYTES;
  const values = webhook.placeholders.map((field) => urlValue(field, source.data?.find(field)));
  const parts: Part[] = [];
  let bytes = 0;
  try {
    for (const { json, row } of bodiesOf(webhook.trigger, {
      tableField: webhook.tableField,
      ...source,
      tableFields,
      maxBodyBytes,
    })) {
      checkBodySize(json.bytes.length, maxBodyBytes);
      checkFanout(parts.length + 1, (bytes += json.bytes.length), limits);
      parts.push({ row, body: json, values, failure: null });
    }
    return parts;
  } catch (error) {
    if (!(error instanceof RenderError)) throw error;
    return [{ row: null, body: null, values, failure: { error: error.code, detail: error.message } }];
  }
}
