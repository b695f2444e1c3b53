/**
 * SQL about a delivery's siblings: the deliveries that carry the same content to the same webhook, itself included. A
 * reprocess or a replay of `all` makes one, under a new id. Siblings share their event, their webhook and their table
 * row. A delivery whose `row` is null carries the whole event, so it is a sibling of every row's.
 *
 * These are window functions, so a query that uses them must select all of an event's deliveries to a webhook.
 */

export const IS_UNFINISHED = `status in ('pending', 'retrying', 'held')`;
const HAS_SUCCEEDED = `status = 'succeeded'`;

/** The latest time at which a sibling that meets the condition was made or changed. Null if none meets it. */
export function latestSibling(time: 'created_at' | 'changed_at', condition: string): string {
  const latest = (among: string, partition = ''): string =>
    `max(${time}) filter (where (${condition}) and ${among}) over (partition by event_key, webhook${partition})`;
  return `(case when row is null then ${latest('true')}
    else greatest(${latest('true', ', row')}, ${latest('row is null')}) end)`;
}

export function hasSibling(condition: string): string {
  return `(${latestSibling('created_at', condition)} is not null)`;
}

export const WAS_EVER_DELIVERED = hasSibling(HAS_SUCCEEDED);

/** A failure is superseded by a sibling that succeeded, and that was either made or attempted later. */
export const IS_SUPERSEDED = `((${latestSibling('created_at', HAS_SUCCEEDED)} > created_at
  or ${latestSibling('changed_at', HAS_SUCCEEDED)} > changed_at) is true)`;
