import type { EventOutcome } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import { notSentOf } from '../story/not-sent.js';
import { DECIDING_DELIVERY, EVENT_OUTCOME } from './event-outcome.js';
import { type JudgedEvent, outcomeDetail } from './outcome-detail.js';

export interface Explanation {
  outcome: EventOutcome;
  detail: string | null;
  /** The id of the delivery that decides the outcome, if one does. */
  delivery: string | null;
}

/** What became of each of these events and why, by its key. */
export async function explainOutcomes(sql: Sql, eventKeys: string[]): Promise<Map<string, Explanation>> {
  if (eventKeys.length === 0) return new Map();
  const events = await sql.query<JudgedEvent & { key: string }>(
    `select e.key, e.type, o.outcome, o.waits,
       case when o.outcome <> 'delivered' then (select to_json(d) from (${DECIDING_DELIVERY}) d) end as delivery
     from audit.events e cross join lateral (${EVENT_OUTCOME}) o where e.key = any ($1)`,
    [eventKeys],
  );
  const unsent = events.filter(({ outcome }) => outcome === 'not_sent').map(({ key }) => key);
  const notSent = await notSentOf(sql, unsent);
  return new Map(
    events.map((event) => [
      event.key,
      {
        outcome: event.outcome,
        detail: outcomeDetail(event, notSent(event.key)),
        delivery: event.delivery?.id ?? null,
      },
    ]),
  );
}
