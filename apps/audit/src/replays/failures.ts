import { type Page, topics } from '@hookyard/contracts';
import { listPage, type Sql, Where } from '@hookyard/store';
import { deliveryListing } from '../deliveries/deliveries.js';
import { hasSibling, IS_SUPERSEDED, IS_UNFINISHED, latestSibling } from '../deliveries/siblings.js';
import type { DeliveryRow } from '../projection/rows.js';
import type { Scope } from './scope.js';

function failuresIn(scope: Scope): Where {
  return new Where()
    .given('webhook = ?', scope.webhook.id)
    .always(`status = 'failed' and coalesce(request, '') not like 'test%'`)
    .given('changed_at <= ?', scope.request.at)
    .between('created_at', scope);
}

/**
 * When a reprocess last sent a webhook a newer version of the document of the event `failed.event_key`. A reprocess sends
 * only a document's latest event, so it also mends the failures of the versions before that one.
 */
function newerVersionSentAt(webhook: string): string {
  return `(
    select max(d.created_at) from audit.events older
    join audit.events newer on (newer.document, newer.mailbox, newer.account, newer.type) = (older.document, older.mailbox, older.account, older.type)
      and newer.key <> older.key and newer.occurred_at >= older.occurred_at
    join audit.deliveries d on d.event_key = newer.key
    where older.key = failed.event_key and older.type = '${topics.documentProcessed}'
      and d.webhook = ${webhook} and starts_with(d.request, 'req_') and d.status not in ('failed', 'cancelled'))`;
}

/**
 * Selects from the failures that a replay is to send, optionally among some ids only. It leaves out each one whose
 * content would otherwise reach the webhook under two ids: a sibling has delivered it, or is about to, or has failed
 * later and is sent in its place.
 */
function selectUnmended<Row>(sql: Sql, columns: string, scope: Scope, ids?: string[]): Promise<Row[]> {
  const where = failuresIn(scope);
  const isFailure = where.text;
  const isWanted = where.given('id = any (?)', ids).text;
  const webhook = where.bind(scope.webhook.id);
  return sql.query<Row>(
    `with events as materialized (
       select event_key, ${newerVersionSentAt(webhook)} as newer_version_sent_at
       from (select distinct event_key from audit.deliveries where ${isWanted}) failed
     )
     select ${columns} from (
       select id, ${isWanted} as wanted, ${IS_SUPERSEDED} or ${hasSibling(IS_UNFINISHED)}
         or ${latestSibling('created_at', isFailure)} > created_at or newer_version_sent_at > created_at as mended
       from events join audit.deliveries using (event_key) where webhook = ${webhook}
     ) judged where wanted and mended is not true`,
    where.parameters,
  );
}

export async function countFailures(sql: Sql, scope: Scope): Promise<number> {
  const [row] = await selectUnmended<{ count: number }>(sql, 'count(*)', scope);
  return row?.count ?? 0;
}

/** The next failures to send again, oldest first. A page can be empty and still have a `next`. */
export async function pageOfFailures(
  sql: Sql,
  scope: Scope,
  limit: number,
  cursor: string | undefined,
): Promise<Page<DeliveryRow>> {
  const listing = { ...deliveryListing, direction: 'asc' as const };
  const { items, next } = await listPage<DeliveryRow>(sql, listing, failuresIn(scope), { limit, cursor });
  const rows = await selectUnmended<{ id: string }>(
    sql,
    'id',
    scope,
    items.map(({ id }) => id),
  );
  const unmended = new Set(rows.map(({ id }) => id));
  return { items: items.filter(({ id }) => unmended.has(id)), next };
}
