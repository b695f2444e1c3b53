import type { Bus } from '@hookyard/bus';
import type { IncomingRecord, Topic } from '@hookyard/contracts';
import { isolate } from '../consuming/isolate.js';

export interface Progress {
  stage: string;
  done: number;
  total: number;
  /** How many records could not be handled. A consumer rejected them when it first read them. */
  skipped: number;
}

export interface Rereading {
  bus: Bus;
  signal: AbortSignal;
  progress: (progress: Progress) => void;
}

const HOUR_MS = 3_600_000;

/**
 * The earliest time that topics can safely be read again from. Older records may expire, in Kafka or in the log, during
 * the reading.
 */
export function earliestReading(retentionMs: number): number {
  return Date.now() - retentionMs + HOUR_MS;
}

/**
 * Passes the records of some topics from a time on to `handle`, without joining a consumer group: one topic after
 * another, each partition in order.
 */
export async function readAgain(
  { bus, signal, progress }: Rereading,
  { stage, topics, since }: { stage: string; topics: readonly Topic[]; since: number },
  handle: (records: IncomingRecord[]) => Promise<void>,
): Promise<void> {
  const spans = await bus.administer(({ positions }) => positions.spans(topics, since));
  const total = spans.reduce((sum, { from, to }) => sum + to - from, 0);
  let [before, skipped] = [0, 0];
  progress({ stage, done: 0, total, skipped });
  for (const span of spans) {
    for await (const records of bus.scan(span)) {
      signal.throwIfAborted();
      await isolate(records, handle, () => {
        skipped++;
        return Promise.resolve();
      });
      const reached = (records.at(-1)?.offset ?? span.to - 1) + 1;
      progress({ stage, done: before + reached - span.from, total, skipped });
    }
    before += span.to - span.from;
  }
}
