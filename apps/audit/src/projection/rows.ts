import type {
  Attempted,
  DeliveryError,
  DeliveryFacts,
  DeliveryStatus,
  EntryKind,
  EventFacts,
} from '@hookyard/contracts';

export interface EventRow extends EventFacts {
  /** The event's `PRECEDENCE`, under the name of its column. */
  standing: number;
  data: Buffer | null;
  /** These are `channels` and `sampleEvent`, as their columns hold them. */
  channelLines: string | undefined;
  sampleId: string | undefined;
  sampleKey: string | undefined;
}

export interface BodyRow {
  eventKey: string;
  digest: string;
  bytes: Buffer;
}

export interface DeliveryRow extends Omit<DeliveryFacts, 'format'> {
  format?: DeliveryFacts['format'] | null;
  /** Records about a delivery arrive in any order. The row with the highest rank is the one that is kept. */
  rank: number;
  status: DeliveryStatus;
  error: DeliveryError | null;
  detail: string | null;
  responseStatus: number | null;
  nextAttemptAt: string | null;
  changedAt: string;
}

/** A delivery as it is written. If its first attempt succeeded, the row holds that attempt, and no entry does. */
export interface NewDeliveryRow extends DeliveryRow {
  /** The id of the batch that its latest attempt was in, by which search finds it. */
  batch: string | undefined;
  deliveredAt: string | null;
  deliveredStatus: number | null;
  durationMs: number | null;
  /** JSON text with the attempt's facts, other than `FIRST_ATTEMPT_FACTS`. */
  reply: string | null;
  /** The record of that attempt, which becomes an entry after all if the stored row has moved on. */
  firstAttempt: Attempted | null;
}

export interface EntryRow {
  eventKey: string;
  /** See `entry-keys.ts`. */
  key: string;
  /** Of two entries with the same key, the one with the greater weight is kept. See `placeEntries`. */
  weight: number;
  at: string;
  kind: EntryKind;
  account: string;
  mailbox: string;
  document: string | null;
  event: string;
  /** Null in an entry that an earlier version stored. */
  eventType: string | null;
  webhook: string | null;
  delivery: string | null;
  responseStatus: number | null;
  error: DeliveryError | null;
  durationMs: number | null;
  facts: string;
}

export interface RejectionRow {
  id: string;
  account: string | null;
  /** The `documentKey` of the document that the rejected record names. */
  about: string | null;
  /** The `eventMarkKeys` of the event that it names. Only the first has a column, as `aboutEvent`. */
  eventMarks: string[] | undefined;
  aboutEvent: string | undefined;
  code: string;
  at: string;
  position: number;
  facts: string;
  value: Buffer;
  accepted: boolean;
  triedAt: string;
}

/** What a batch of records adds to the log. */
export interface Rows {
  events: EventRow[];
  bodies: BodyRow[];
  deliveries: NewDeliveryRow[];
  /** The entries that no event's or delivery's row tells. Their keys are not yet unique. */
  entries: EntryRow[];
  rejections: RejectionRow[];
}
