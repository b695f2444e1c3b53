const ABOUT_A_DOCUMENT = 'length(document) > 0';
const LATE = `delivered_at - created_at not between interval '-1 second' and interval '3 seconds'`;
const RARE_OUTCOME = `outcome in ('cancelled', 'not_sent', 'id_reused')`;

/**
 * The indexes that belong to the migration `TwoRows`, by name. It builds them itself in an empty log, and otherwise
 * leaves them to `LogMover`. Like a migration, this list never changes.
 */
export const TWO_ROWS_INDEXES = Object.entries({
  deliveries_late: `audit.deliveries (delivered_at) where ${LATE}`,
  deliveries_late_by_account: `audit.deliveries (account, delivered_at) where ${LATE}`,
  deliveries_late_by_mailbox: `audit.deliveries (account, mailbox, delivered_at) where ${LATE}`,
  deliveries_late_by_webhook: `audit.deliveries (webhook, delivered_at) where ${LATE}`,
  deliveries_by_reply: 'audit.deliveries (delivered_status, delivered_at) where delivered_status <> 200',
  events_of_documents: `audit.events (accepted_at) where ${ABOUT_A_DOCUMENT}`,
  events_of_documents_by_account: `audit.events (account, accepted_at) where ${ABOUT_A_DOCUMENT}`,
  events_of_documents_by_mailbox: `audit.events (account, mailbox, accepted_at) where ${ABOUT_A_DOCUMENT}`,
  events_plain_by_mailbox: 'audit.events (account, mailbox, accepted_at) where document is null',
  events_sample_document_mailbox_account_idx:
    'audit.events (sample_document, mailbox, account) where sample_document is not null',
  documents_by_mailbox: `audit.documents (account, mailbox, received_at) where status <> 'processed' or sent <> 1`,
  documents_outcome_received_at_idx: `audit.documents (outcome, received_at) where ${RARE_OUTCOME}`,
  documents_account_outcome_received_at_idx: `audit.documents (account, outcome, received_at) where ${RARE_OUTCOME}`,
});

const NAME_REST = 'mailbox, hashtextextended(account, 0)';

/**
 * The indexes that belong to the migration `LongNames`. Each replaces one that held a document's whole name, which the
 * longest names did not fit. They are built as those of `TwoRows` are, and this list never changes either.
 */
export const LONG_NAMES_INDEXES = [
  {
    name: 'events_by_document',
    kind: 'index',
    definition: `audit.events (document, ${NAME_REST}, standing, occurred_at) where document is not null`,
    replaces: 'events_document_mailbox_account_standing_occurred_at_idx',
  },
  {
    name: 'events_by_sample_document',
    kind: 'index',
    definition: `audit.events (sample_document, ${NAME_REST}) where sample_document is not null`,
    replaces: 'events_sample_document_mailbox_account_idx',
  },
  {
    name: 'documents_by_name',
    kind: 'unique index',
    definition: `audit.documents (id, ${NAME_REST})`,
    replaces: null,
  },
];

const NOT_A_DOCUMENT = `<> 'document.processed'`;

/** The indexes that belong to the migration `PlainEvents`. They are built as those of `TwoRows` are, and this list never changes either. */
export const PLAIN_EVENTS_INDEXES = Object.entries({
  events_by_type: `audit.events (type, accepted_at) where type ${NOT_A_DOCUMENT}`,
  events_by_account_and_type: `audit.events (account, type, accepted_at) where type ${NOT_A_DOCUMENT}`,
  events_by_channel:
    'audit.events using gin (string_to_array(channel_lines, chr(10))) where channel_lines is not null',
  events_by_sample_id: 'audit.events (sample_id) where sample_id is not null',
  deliveries_by_type: `audit.deliveries (account, event_type, created_at) where event_type ${NOT_A_DOCUMENT}`,
  deliveries_by_batch: 'audit.deliveries (batch) where batch is not null',
  entries_by_type: `audit.entries (account, event_type, at) where event_type ${NOT_A_DOCUMENT}`,
  rejections_by_event: 'audit.rejections (about_event) where about_event is not null',
});

/** The index `documents_by_name` replaces a primary key, which cannot be dropped as an index. */
export const DROP_DOCUMENTS_KEY = 'alter table audit.documents drop constraint if exists documents_pkey';
