import { z } from 'zod';

/**
 * How far a partition has been handled, when accounts may overtake one another: all before `handledTo`, but for the records
 * of the accounts in `behind`, each from its offset on. A commit has the lowest of these offsets, so that a consumer or
 * a tool which knows nothing of this loses no record. The rest goes into the commit's metadata.
 */
export interface Progress {
  handledTo: number;
  behind: [account: string, offset: number][];
}

/** Brokers allow 4,096 bytes of metadata by default. */
const MAX_METADATA_LENGTH = 3500;
const ENTRY_LENGTH = 24;

/** A commit's progress, and the serial of the checkpoint that it follows. */
type Committed = Progress & { serial: number };

const metadata = z.object({
  serial: z.int(),
  handledTo: z.int(),
  behind: z.array(z.tuple([z.string(), z.int()])),
});

/** If the metadata has no room for every account that has unhandled records, the last are covered by a lower `handledTo`. */
export function progressOf(readTo: number, firstUnhandled: Progress['behind']): Progress {
  const behind: Progress['behind'] = [];
  let length = 0;
  for (const [account, offset] of firstUnhandled.sort((a, b) => a[1] - b[1])) {
    length += Buffer.byteLength(JSON.stringify(account)) + ENTRY_LENGTH;
    if (length > MAX_METADATA_LENGTH) return { handledTo: offset, behind };
    behind.push([account, offset]);
  }
  return { handledTo: readTo, behind };
}

export function firstUnhandled({ handledTo, behind }: Progress): number {
  return behind[0]?.[1] ?? handledTo;
}

/** The same progress in a partition whose records before an offset are gone. */
export function progressFrom({ handledTo, behind }: Progress, oldest: number): Progress {
  if (handledTo <= oldest) return { handledTo: oldest, behind: [] };
  return { handledTo, behind: behind.map(([account, offset]) => [account, Math.max(offset, oldest)]) };
}

export function commitOf(committed: Committed): { offset: string; metadata: string } {
  const { serial, handledTo, behind } = committed;
  return {
    offset: String(firstUnhandled(committed)),
    metadata: JSON.stringify({ serial, handledTo, behind }),
  };
}

/** What a commit says. Its metadata counts only if it was written with this offset, which a tool may have changed since. */
export function committedIn(text: string | null, offset: number): Committed {
  const committed = text?.startsWith('{"serial":') ? metadata.parse(JSON.parse(text)) : undefined;
  return committed && firstUnhandled(committed) === offset
    ? committed
    : { serial: 0, handledTo: offset, behind: [] };
}
