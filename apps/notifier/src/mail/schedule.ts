/** The times, in milliseconds, that decide when one recipient's next mail is due. */
export interface MailTimes {
  /** When the oldest of the waiting notices was stored. */
  oldestAt: number;
  newestAt: number;
  lastMailAt: number | null;
  /** When the mail may be tried again, if sending it has failed. */
  retryAt: number | null;
}

/** These two limits are multiples of the quiet time. */
const LONGEST_WAIT = 60;
const SHORTEST_GAP = 6;

/**
 * A mail is due once no notice has come for the quiet time, so that a burst makes one digest. A steady stream of
 * notices delays it for only so long, and it never follows the recipient's last mail too closely.
 */
export function mailDueAt({ oldestAt, newestAt, lastMailAt, retryAt }: MailTimes, quietMs: number): number {
  const gatheredAt = Math.min(newestAt + quietMs, oldestAt + LONGEST_WAIT * quietMs);
  return Math.max(gatheredAt, (lastMailAt ?? -Infinity) + SHORTEST_GAP * quietMs, retryAt ?? -Infinity);
}
