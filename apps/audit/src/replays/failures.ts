import { type Page, topics } from '@hookyard/contracts';
import { listPage, type Sql, Where } from '@hookyard/store';
import { deliveryListing } from '../deliveries/deliveries.js';
import { hasSibling, IS_SUPERSEDED, IS_UNFINISHED, latestSibling } from '../deliveries/siblings.js';
import { isSameDocument } from '../documents/document-name.js';
import { deliveriesOfEvents, inIndexOrder } from '../events/by-index.js';
import type { DeliveryRow } from '../projection/rows.js';
import type { Scope } from './scope.js';

function failuresIn(scope: Scope): Where {
  return new Where()
    .given('webhook = ?', scope.webhook.id)
    .always(`status = 'failed' and coalesce(request, '') not like 'test%'`)
    .given('changed_at <= ?', scope.request.at)
    .given(`${scope.byTimeOfFailure ? 'changed_at' : 'created_at'} >= ?`, scope.from)
    .given('created_at < ?', scope.to);
}

/**
 * When a reprocess last sent a webhook a newer version of the document of the event `failed.key`. A reprocess sends only
 * a document's latest event, so it also mends the failures of the versions before that one.
 */
function newerVersionSentAt(webhook: string): string {
  const isReprocess = `webhook = ${webhook} and starts_with(request, 'req_') and status not in ('failed', 'cancelled')`;
  return `
    select max(sent.at) as newer_version_sent_at from audit.events older
    cross join lateral (
      select max((select max(created_at) filter (where ${isReprocess}) from audit.deliveries where event_key = newer.key)) as at
      from audit.events newer
      where ${isSameDocument('newer.document, newer.mailbox, newer.account', 'older.document, older.mailbox, older.account')}
        and newer.standing = older.standing and newer.occurred_at >= older.occurred_at and newer.type = older.type and newer.key <> older.key
    ) sent
    where older.key = failed.key and older.type = '${topics.documentProcessed}'`;
}

/**
 * Selects from the failures that a replay is to send: all of them, or those of one page. It leaves out each one whose
 * content would otherwise reach the webhook under two ids: a sibling has delivered it, or is about to, or has failed
 * later and is sent in its place.
 *
 * The subqueries find deliveries by their event alone. Given a condition on the webhook too, Postgres with outdated
 * statistics would read all of the webhook's deliveries for each event.
 */
function selectUnmended<Row>(sql: Sql, columns: string, scope: Scope, page?: DeliveryRow[]): Promise<Row[]> {
  const where = failuresIn(scope);
  const isFailure = where.text;
  const isWanted = where.given(
    'id = any (?)',
    page?.map(({ id }) => id),
  ).text;
  const eventKeys = page
    ? `select distinct unnest(${where.bind(page.map(({ eventKey }) => eventKey))}::uuid[])`
    : `select distinct event_key from audit.deliveries where ${isFailure}`;
  return sql.query<Row>(
    `select ${columns} from (${eventKeys}) failed (key)
     cross join lateral (${newerVersionSentAt(where.bind(scope.webhook.id))}) versions
     cross join lateral (
       select id, ${isWanted} as wanted, ${IS_SUPERSEDED} or ${hasSibling(IS_UNFINISHED)}
         or ${latestSibling('created_at', isFailure)} > created_at or newer_version_sent_at > created_at as mended
       from ${deliveriesOfEvents('= failed.key')}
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
  const { items, next } = await inIndexOrder(sql, () =>
    listPage<DeliveryRow>(sql, listing, failuresIn(scope), { limit, cursor }),
  );
  const rows = await selectUnmended<{ id: string }>(sql, 'id', scope, items);
  const unmended = new Set(rows.map(({ id }) => id));
  return { items: items.filter(({ id }) => unmended.has(id)), next };
}
