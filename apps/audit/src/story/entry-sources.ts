import { PRECEDENCE } from '../events/precedence.js';
import { deliveryKeyPrefix, progressKey, RECEIVED_KEY } from '../projection/entry-keys.js';
import { FIRST_ATTEMPT_FACTS } from './facts.js';

/**
 * A story's entries come from three tables. An event's row tells that it was received, a delivery's row tells that its
 * first attempt succeeded, and `audit.entries` holds the rest. Each query here has the columns of an `EntryRow`, and ends
 * in a `where` clause, to which more conditions can be added.
 */

export const RECEIPTS = `
  select key as event_key, '${RECEIVED_KEY}' collate "C" as key, 0 as weight, accepted_at as at, 'received' collate "C" as kind,
    account, mailbox, document collate "default", id collate "default" as event, type as event_type,
    null::text collate "C" as webhook,
    null::text as delivery, null::int as response_status, null::text as error, null::int as duration_ms,
    '{"of":"event","type":' || to_json(type) || '}' as facts
  from audit.events where standing >= ${PRECEDENCE.failureNotice}`;

const FIRST_ATTEMPT_COLUMNS = `
  event_key, '${progressKey(`' || id || '`, 0, 1, 'attempt')}' as key, 2 as weight, delivered_at as at, 'delivered' collate "C" as kind,
  account, mailbox, document, event, event_type, webhook,
  id collate "default" as delivery, delivered_status as response_status, null::text as error, duration_ms,
  '${JSON.stringify(FIRST_ATTEMPT_FACTS).slice(0, -1)},' || substr(reply, 2) as facts`;

export const FIRST_ATTEMPTS = `select ${FIRST_ATTEMPT_COLUMNS} from audit.deliveries where delivered_at is not null`;

/**
 * Most first attempts come this soon after their delivery was made, so the indexes on `created_at` find them. The others
 * have partial indexes on `delivered_at`, whose condition has these numbers. Clocks differ, so an attempt can seem early.
 */
export const PROMPT = { earliest: `interval '-1 second'`, latest: `interval '3 seconds'` };
const PROMPT_RANGE = `between ${PROMPT.earliest} and ${PROMPT.latest}`;

/** These have the column `created_at` too. */
export const PROMPT_ATTEMPTS = `select ${FIRST_ATTEMPT_COLUMNS}, created_at from audit.deliveries where delivered_at - created_at ${PROMPT_RANGE}`;
export const LATE_ATTEMPTS = `select ${FIRST_ATTEMPT_COLUMNS} from audit.deliveries where delivered_at - created_at not ${PROMPT_RANGE}`;

/** An earlier version stored receipts here too, and `LogMover` may not have removed them all yet. */
export const STORED_ENTRIES = `
  select event_key, key, weight, at, kind, account, mailbox, document, event, event_type, webhook, delivery, response_status,
    error, duration_ms, facts
  from audit.entries where kind <> 'received'`;

/**
 * All entries of the events whose key passes a test, such as `= $1`. `offset 0` keeps a caller's other conditions out of
 * the scans, so that Postgres finds the rows by their event whatever its statistics say.
 */
export function entriesOfEvents(keyTest: string): string {
  return `${RECEIPTS} and audit.events.key ${keyTest}
    union all ${FIRST_ATTEMPTS} and event_key ${keyTest}
    union all ${STORED_ENTRIES} and event_key ${keyTest} offset 0`;
}

/** The attempts and changes of one delivery, given SQL for its event's key and for its id. */
export function entriesOfDelivery(eventKey: string, id: string): string {
  const bound = (end: string): string => `'${deliveryKeyPrefix(`' || ${id} || '`)}${end}'`;
  return `${FIRST_ATTEMPTS} and audit.deliveries.id = ${id}
    union all ${STORED_ENTRIES} and event_key = ${eventKey} and key > ${bound('')} and key < ${bound('~')} offset 0`;
}
