import type { IncomingRecord, Topic } from '@hookyard/contracts';
import type { Checkpoints } from './place/checkpoints.js';

export type Assignment = Partial<Record<Topic, number[]>>;

/** An account's last records in a batch, which the handler has left because it must first do something slow for them. */
export interface Postponed {
  account: string;
  records: IncomingRecord[];
  /** The account has no turn until this resolves, and then gets the same records again. It must not reject. */
  ready: Promise<void>;
}

/** How a consumer's accounts take turns. Records of different accounts then reach the handler in any order. */
export interface Turns {
  accountOf: (record: IncomingRecord) => string;
  /** The most of one account that a batch has, while that account is the only one. */
  records: number;
  bytes: number;
  /** How many ordinary records each of the account's is expected to cost as much as. */
  weightOf?: (account: string) => number;
  /** Is asked after each batch. The signal aborts when the partitions are given up. */
  postponedOf?: (batch: IncomingRecord[], signal: AbortSignal) => Postponed[];
}

export interface Subscription {
  /** With no group, this process reads every partition from its start, and commits nothing. */
  group: string | null;
  topics: readonly Topic[];
  /** Gets one batch of records at a time. It is called again with them for as long as it throws a `SystemFault`. */
  handle: (records: IncomingRecord[]) => Promise<void> | void;
  /**
   * For a handler that returns while its work goes on. It resolves once all the work of the batches that have been
   * handled so far would survive a crash. Their offsets are not committed, and no partition is handed over, before then.
   */
  durable?: () => Promise<void>;
  /**
   * How long to wait after catching up, given the size of the last batch. Waiting makes the next batch larger. The time
   * that the last batch took counts as waiting, because records gathered during it too.
   */
  restMs?: (records: number) => number;
  /** The most bytes that a fetch brings of one partition. A whole fetch brings at most three times as many. */
  fetchBytes?: number;
  turns?: Turns;
  checkpoints?: Checkpoints;
  /** Is told this process's partitions after each rebalance, and that it has none before each. */
  onAssignment?: (assignment: Assignment) => void;
}

export const FETCH_BYTES = 2 ** 20;
