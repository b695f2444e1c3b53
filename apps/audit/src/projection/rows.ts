import type {
  DeliveryError,
  DeliveryFacts,
  DeliveryStatus,
  EntryKind,
  EventFacts,
} from '@hookyard/contracts';

export interface EventRow extends EventFacts {
  /** A document's status comes from the latest of its events with the highest standing. */
  standing: number;
  data: Buffer | null;
}

export interface BodyRow {
  eventKey: string;
  digest: string;
  bytes: Buffer;
}

export interface DeliveryRow extends DeliveryFacts {
  /** Of all that is heard about a delivery, in whatever order, the highest rank stands. */
  rank: number;
  status: DeliveryStatus;
  error: DeliveryError | null;
  detail: string | null;
  responseStatus: number | null;
  nextAttemptAt: string | null;
  changedAt: string;
}

export interface EntryRow {
  eventKey: string;
  /** Unique in its event. It also orders the entries of one millisecond. */
  key: string;
  /** Of two entries with one key, the heavier stands. */
  weight: number;
  at: string;
  kind: EntryKind;
  account: string;
  mailbox: string;
  document: string | null;
  event: string;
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
  /** The key of the document that it names. */
  about: string | null;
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
  deliveries: DeliveryRow[];
  entries: EntryRow[];
  rejections: RejectionRow[];
}
