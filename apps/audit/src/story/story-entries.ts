import type { StoryEntry } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import type { EntryRow } from '../projection/rows.js';
import type { Facts } from './facts.js';
import { messageOf } from './messages.js';
import { recipientsOf, withoutRecipients } from './recipients.js';

function requestOf(facts: Facts): string | null {
  if (facts.of === 'request') return facts.request.id;
  return facts.of === 'skip' ? facts.request : null;
}

/** Turns stored entries into the API's, each with its message. */
export async function toStoryEntries(sql: Sql, entries: EntryRow[]): Promise<StoryEntry[]> {
  const recipients = await recipientsOf(
    sql,
    entries.filter(({ delivery }) => !delivery).map(({ eventKey }) => eventKey),
  );
  return entries.flatMap((entry) => {
    const facts = JSON.parse(entry.facts) as Facts;
    const ofSameRequest = recipients(entry.eventKey).filter(({ request }) => request === requestOf(facts));
    if (facts.of === 'skip') {
      const skip = withoutRecipients(facts.skip, ofSameRequest);
      if (!skip) return [];
      facts.skip = skip;
    }
    const { at, kind, account, mailbox, document, event, webhook, delivery, responseStatus, error } = entry;
    const message = messageOf(
      entry,
      facts,
      ofSameRequest.map(({ label }) => label),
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
