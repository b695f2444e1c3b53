import { setImmediate } from 'node:timers/promises';
import {
  type Filter,
  SlowFilter,
  timed,
  type OutgoingRecord,
  type Page,
  renderRequested,
  type Replay,
  type RequestFacts,
  filterOf,
  typeExpression,
  type WebhookState,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { type Listing, listPage, type Sql, Where } from '@hookyard/store';
import { deliveryListing } from '../deliveries/deliveries.js';
import { resendRecords } from '../deliveries/resend-records.js';
import { type Sized, streamEvents } from '../events/stored-events.js';
import { progressEntryKey } from '../projection/delivery-rows.js';
import { requestEntryKey, TEST_STANDING } from '../projection/event-rows.js';
import type { DeliveryRow } from '../projection/rows.js';

/** What a replay covers. Nothing that happens after it was asked for joins it. */
export interface Scope extends Pick<Replay, 'from' | 'to'> {
  request: RequestFacts;
  webhook: WebhookState;
}

export interface Step {
  count: number;
  records: AsyncIterable<OutgoingRecord>;
  /** The log entry that its last item will make. */
  last: { eventKey: string; key: string } | undefined;
  /** Null at the end. */
  cursor: string | null;
}

const COUNT_PAGE = 1000;
const BREATH_BYTES = 4096;

const eventListing: Listing = {
  columns: 'key, coalesce(octet_length(data), 0) as size',
  from: 'audit.events e',
  order: [
    ['accepted_at', 'timestamptz'],
    ['position', 'bigint'],
    ['key', 'uuid'],
  ],
  direction: 'asc',
};

function failedDeliveries(scope: Scope): Where {
  return new Where()
    .given('webhook = ?', scope.webhook.id)
    .always(`status = 'failed' and coalesce(request, '') not like 'test%'`)
    .given('changed_at <= ?', scope.request.at)
    .between('created_at', scope);
}

function events(scope: Scope): Where {
  const { webhook, request } = scope;
  const unsent = 'not exists (select from audit.deliveries d where d.event_key = e.key and d.webhook = ?)';
  return new Where()
    .given('account = ?', webhook.account)
    .given('mailbox = any (?)', webhook.activeIn)
    .given('type ~ ?', typeExpression(webhook))
    .given('standing <> ?', TEST_STANDING)
    .given('accepted_at <= ?', request.at)
    .given(unsent, request.kind === 'missed' ? webhook.id : undefined)
    .between('accepted_at', scope);
}

/** A filter on rows can only be applied by rendering them, so there an event counts whatever its rows hold. */
function eventFilterOf({ filter, trigger }: WebhookState): string | null {
  return trigger === 'table.processed.flattened' ? null : filter;
}

/** An event that takes too long to judge goes to the renderer, whose failure then says so in the log. */
function mayPass(filter: Filter, data: Buffer | null): boolean {
  const found = data && new Json(data).pick(filter.fields);
  try {
    return timed(filter, data?.length ?? 0)((field) => found?.get(field));
  } catch (error) {
    if (error instanceof SlowFilter) return true;
    throw error;
  }
}

async function pageOfEvents(
  sql: Sql,
  scope: Scope,
  limit: number,
  cursor: string | undefined,
): Promise<Page<Sized>> {
  const page = await listPage<Sized>(sql, eventListing, events(scope), { limit, cursor });
  const filter = eventFilterOf(scope.webhook);
  if (filter === null) return page;
  const compiled = filterOf(filter);
  const items: Sized[] = [];
  for await (const { event, data } of streamEvents(sql, page.items)) {
    if (data && data.length > BREATH_BYTES) await setImmediate();
    if (mayPass(compiled, data)) items.push({ key: event.key, size: data?.length ?? 0 });
  }
  return { items, next: page.next };
}

export async function countOf(sql: Sql, scope: Scope): Promise<number> {
  const failed = scope.request.kind === 'failed';
  if (failed || eventFilterOf(scope.webhook) === null) {
    const [from, where] = failed
      ? [deliveryListing.from, failedDeliveries(scope)]
      : [eventListing.from, events(scope)];
    const [row] = await sql.query<{ count: number }>(
      `select count(*) from ${from} where ${where.text}`,
      where.parameters,
    );
    return row?.count ?? 0;
  }
  let page = await pageOfEvents(sql, scope, COUNT_PAGE, undefined);
  let count = page.items.length;
  while (page.next) count += (page = await pageOfEvents(sql, scope, COUNT_PAGE, page.next)).items.length;
  return count;
}

/** The next items, oldest first. Their ids and rounds are derived, so a step that a crash repeats sends nothing twice. */
export async function nextStep(
  sql: Sql,
  scope: Scope,
  limit: number,
  cursor: string | undefined,
): Promise<Step> {
  const { request, webhook } = scope;
  if (request.kind === 'failed') {
    const page = await listPage<DeliveryRow>(
      sql,
      { ...deliveryListing, direction: 'asc' },
      failedDeliveries(scope),
      { limit, cursor },
    );
    const deliveries = page.items.map((delivery) => ({ ...delivery, round: delivery.round + 1 }));
    const final = deliveries.at(-1);
    const last = final && {
      eventKey: final.eventKey,
      key: progressEntryKey(final.id, final.round, 0, 'change'),
    };
    return {
      count: deliveries.length,
      records: resendRecords(sql, deliveries, request),
      last,
      cursor: page.next,
    };
  }
  const { items, next } = await pageOfEvents(sql, scope, limit, cursor);
  async function* records(): AsyncGenerator<OutgoingRecord> {
    for await (const { event, data } of streamEvents(sql, items))
      yield renderRequested.encode({ do: 'render', event, request, webhook: webhook.id }, data);
  }
  const final = items.at(-1);
  return {
    count: items.length,
    records: records(),
    last: final && { eventKey: final.key, key: requestEntryKey(request.id) },
    cursor: next,
  };
}
