import type { NotSent, Skip, StoryEntry } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import type { EntryRow } from '../projection/rows.js';
import type { Facts } from './facts.js';
import { sentenceOf, skipSentence } from './sentences.js';

/** A webhook that an event has deliveries for, from its first rendering or from a later request. */
interface Recipient {
  request: string | null;
  webhook: string;
  label: string;
}

async function recipientsOf(sql: Sql, eventKeys: string[]): Promise<(eventKey: string) => Recipient[]> {
  const rows = await sql.query<{ eventKey: string; recipients: Recipient[] }>(
    `select event_key, (
       select coalesce(json_agg(r order by webhook), '[]') from (
         select request, webhook, min(label) as label from audit.deliveries d where d.event_key = e.event_key group by 1, 2
       ) r
     ) as recipients from unnest($1::uuid[]) as e (event_key)`,
    [[...new Set(eventKeys)]],
  );
  const byEvent = new Map(rows.map(({ eventKey, recipients }) => [eventKey, recipients]));
  return (eventKey) => byEvent.get(eventKey) ?? [];
}

/** A crash can make an event render twice, with different results. A delivery then outranks a skip. */
function unlessSent(skip: Skip, recipients: Recipient[]): Skip | undefined {
  const webhooks = skip.webhooks.filter(({ id }) => !recipients.some(({ webhook }) => webhook === id));
  const stands = skip.reason === 'no_webhook' ? recipients.length === 0 : webhooks.length > 0;
  return stands ? { ...skip, webhooks } : undefined;
}

function requestOf(facts: Facts): string | null {
  if (facts.of === 'request') return facts.request.id;
  return facts.of === 'skip' ? facts.request : null;
}

/** Puts stored entries into words. */
export async function tell(sql: Sql, entries: EntryRow[]): Promise<StoryEntry[]> {
  const recipients = await recipientsOf(
    sql,
    entries.filter(({ delivery }) => !delivery).map(({ eventKey }) => eventKey),
  );
  return entries.flatMap((entry) => {
    const facts = JSON.parse(entry.facts) as Facts;
    const ofThisPass = recipients(entry.eventKey).filter(({ request }) => request === requestOf(facts));
    if (facts.of === 'skip') {
      const skip = unlessSent(facts.skip, ofThisPass);
      if (!skip) return [];
      facts.skip = skip;
    }
    const { at, kind, account, mailbox, document, event, webhook, delivery, responseStatus, error } = entry;
    const message = sentenceOf(
      entry,
      facts,
      ofThisPass.map(({ label }) => label),
    );
    const nextAttemptAt = facts.of === 'attempt' ? facts.nextAttemptAt : null;
    return [
      {
        at,
        kind,
        message,
        account,
        mailbox,
        document,
        event,
        webhook,
        delivery,
        responseStatus,
        error,
        nextAttemptAt,
      },
    ];
  });
}

/** For each event, the webhooks that it never went to, each with the latest reason. */
export async function notSentOf(sql: Sql, eventKeys: string[]): Promise<(eventKey: string) => NotSent[]> {
  const entries = await sql.query<Pick<EntryRow, 'eventKey' | 'facts'>>(
    `select event_key, facts from audit.entries where event_key = any ($1) and key like '1/%' order by at, key`,
    [eventKeys],
  );
  const recipients = await recipientsOf(
    sql,
    entries.map(({ eventKey }) => eventKey),
  );
  const byEvent = new Map<string, Map<string | null, NotSent>>();
  for (const { eventKey, facts } of entries) {
    const skip = unlessSent((JSON.parse(facts) as Extract<Facts, { of: 'skip' }>).skip, recipients(eventKey));
    if (!skip) continue;
    const reasons = byEvent.get(eventKey) ?? new Map<string | null, NotSent>();
    byEvent.set(eventKey, reasons);
    reasons.delete(null);
    const { reason } = skip;
    if (reason === 'no_webhook') reasons.set(null, { webhook: null, reason, message: skipSentence(skip) });
    for (const webhook of skip.webhooks) {
      reasons.set(webhook.id, {
        webhook: webhook.id,
        reason,
        message: skipSentence({ reason, webhooks: [webhook], more: 0 }),
      });
    }
  }
  return (eventKey) => [...(byEvent.get(eventKey)?.values() ?? [])];
}
