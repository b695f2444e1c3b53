import { layOut, type Share } from './layout.js';

/** Past this many processes, one machine's Kafka or Postgres is likely to be the limit. */
const MAX_PROCESSES = 8;
/** A busy process takes up to 400 MB. The rest is for its expressions' processes, and for the embedded servers. */
const BYTES_PER_PROCESS = 2 ** 30;

/** What a process may use of its machine. */
export interface Machine {
  cores: number;
  memoryBytes: number;
}

/** One core is left to Kafka, Postgres and Node's other threads. */
export function processesFor({ cores, memoryBytes }: Machine): number {
  const fitting = Math.min(cores - 1, memoryBytes / BYTES_PER_PROCESS, MAX_PROCESSES);
  return Math.max(1, Math.floor(fitting));
}

/**
 * Like `layOut`, but it leaves out each copy that would take the Postgres connections past half of `maxConnections`.
 * The other half is for a second `hookyard serve`, as during a rolling upgrade.
 */
export function layOutWithin(
  names: string[],
  count: number,
  partitions: number,
  { maxConnections, connectionsOf }: { maxConnections: number; connectionsOf: (share: Share) => number },
): Share[] {
  const kept: Share[] = [];
  for (const share of layOut(names, count, partitions)) {
    const isCopy = kept.includes(share);
    const fits = connectionsOf(share) === 0 || connectionsOf([...kept, share].flat()) <= maxConnections / 2;
    if (!isCopy || fits) kept.push(share);
  }
  return kept;
}
