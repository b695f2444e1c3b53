import { type Erasure, markKeyOf } from '@hookyard/views';
import { isSameDocument } from '../documents/document-name.js';

/** Queries of the keys of events, which all take the same parameters. */
interface KeyQueries {
  selects: string[];
  parameters: unknown[];
}

/** A delivery or an entry can be in the log before its event is, so each table is asked for its own keys. */
const KEYS_OF_ACCOUNT = ['events', 'deliveries', 'entries'].map(
  (table) =>
    `select ${table === 'events' ? 'key' : 'event_key as key'} from audit.${table} where account = $1`,
);

const EVENT_IS_MISSING = 'not exists (select from audit.events e where e.key = event_key)';
const NEWEST_EVENT_TIME = `coalesce((select max(accepted_at) from audit.events where account = $1), '-infinity')`;

/**
 * No index finds the rows whose event has not been logged yet. Such rows are hardly older than the account's newest
 * logged event, so the index on time narrows the search.
 */
function keysAheadOfTheirEvent(condition: string): string[] {
  return Object.entries({ deliveries: 'created_at', entries: 'at' }).map(
    ([table, time]) => `select event_key as key from audit.${table} where ${condition}
      and ${time} between least($4, ${NEWEST_EVENT_TIME}) - interval '1 minute' and $4 and ${EVENT_IS_MISSING}`,
  );
}

const ofDocument = (column: string): string =>
  `audit.events where ${isSameDocument(`${column}, mailbox, account`, '$3, $2, $1')} and accepted_at <= $4`;

const isOfTypeAndKey = (type: string, key: string): string =>
  `($5::text is null or ${type} = $5) and ($6::uuid is null or ${key} = $6)`;

// `offset 0` makes Postgres find the rows by the id, and not by their account or type.
const ofId = (id: string, key: string): string =>
  `(select * from audit.events where ${id} = $3 offset 0) events
   where (account, mailbox) = ($1, $2) and accepted_at <= $4 and ${isOfTypeAndKey('type', key)}`;

const TESTS = { document: ofDocument('sample_document'), event: ofId('sample_id', 'sample_key') };

const KEYS_OF_DOCUMENT = [
  `select key from ${ofDocument('document')}`,
  `select key from ${TESTS.document}`,
  ...keysAheadOfTheirEvent('(account, mailbox, document) = ($1, $2, $3)'),
];
const KEYS_OF_ID = [
  `select key from ${ofId('id', 'key')}`,
  `select key from ${TESTS.event}`,
  ...keysAheadOfTheirEvent(
    `(account, mailbox, event) = ($1, $2, $3) and ${isOfTypeAndKey('event_type', 'event_key')}`,
  ),
];

/** The queries that together find all that an erasure covers. */
export function erasedKeys({ account, of, at }: Omit<Erasure, 'id'>): KeyQueries {
  if (!of) return { selects: KEYS_OF_ACCOUNT, parameters: [account] };
  if (of.event === undefined)
    return { selects: KEYS_OF_DOCUMENT, parameters: [account, of.mailbox, of.document, at] };
  const key = of.source === undefined ? null : markKeyOf(account, of);
  return { selects: KEYS_OF_ID, parameters: [account, of.mailbox, of.event, at, of.type ?? null, key] };
}

/** The query of the ids of the logged tests that sent a document or an event. */
export function testsOf(account: string, of: NonNullable<Erasure['of']>): [string, unknown[]] {
  const { parameters } = erasedKeys({ account, of, at: 'infinity' });
  return [`select id from ${of.event === undefined ? TESTS.document : TESTS.event}`, parameters];
}
