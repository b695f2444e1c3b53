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

const metadata = z.object({ handledTo: z.int(), behind: z.array(z.tuple([z.string(), z.int()])) });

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

export function commitOf({ handledTo, behind }: Progress): { offset: string; metadata: string | null } {
  const [first] = behind;
  return first
    ? { offset: String(first[1]), metadata: JSON.stringify({ handledTo, behind }) }
    : { offset: String(handledTo), metadata: null };
}

/** The progress that a commit's metadata holds, if it was written with the commit of this offset. */
export function progressIn(text: string | null, offset: number): Progress | undefined {
  if (!text?.startsWith('{"handledTo":')) return undefined;
  const progress = metadata.parse(JSON.parse(text));
  return progress.behind[0]?.[1] === offset ? progress : undefined;
}
