import type { Bus } from '@hookyard/bus';
import type { IncomingRecord, Topic } from '@hookyard/contracts';
import { isolate } from '../consuming/isolate.js';

export interface Progress {
  stage: string;
  done: number;
  total: number;
  /** Records that cannot be handled. A consumer has rejected those already. */
  skipped: number;
}

export interface Rereading {
  bus: Bus;
  signal: AbortSignal;
  progress: (progress: Progress) => void;
}

const HOUR_MS = 3_600_000;

/** The earliest time to read again from. Kafka and the log may remove what is older while it is being read. */
export function earliestReading(retentionMs: number): number {
  return Date.now() - retentionMs + HOUR_MS;
}

/** Hands over what topics hold from a time on, outside any group: one topic after another, each partition in order. */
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
