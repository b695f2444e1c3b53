import type { Bus, Span } from '@hookyard/bus';
import { consumerGroups, eventRendered, type IncomingRecord, topics } from '@hookyard/contracts';
import { isolate, type RegistryView } from '@hookyard/service';
import type { Database } from '@hookyard/store';
import { expireLog } from '../forgetting/log-expiry.js';
import { removeEvents } from '../forgetting/remove-events.js';
import { inTurn, writeLog } from '../projection/write-log.js';

export interface Rebuilding {
  database: Database;
  bus: Bus;
  view: RegistryView;
  retentionMs: number;
  signal: AbortSignal;
  progress: (stage: string, done: number, total: number) => void;
}

/** The time from which the topics still hold every record. */
async function wholeSince({ bus }: Rebuilding, cutoff: number): Promise<string> {
  let since = new Date(cutoff).toISOString();
  for (const span of await bus.administer(({ positions }) => positions.spans(consumerGroups.audit))) {
    if (span.from === 0) continue;
    const { value: [first] = [] } = await bus.scan(span).next();
    if (first && first.at > since) since = first.at;
  }
  return since;
}

async function pass(
  tools: Rebuilding,
  stage: string,
  spans: Span[],
  handle: (records: IncomingRecord[]) => Promise<void>,
): Promise<void> {
  const total = spans.reduce((sum, { from, to }) => sum + to - from, 0);
  let done = 0;
  tools.progress(stage, done, total);
  for (const span of spans) {
    for await (const records of tools.bus.scan(span)) {
      tools.signal.throwIfAborted();
      // The consumer has rejected a record that cannot be handled, and that rejection is among what is read.
      await isolate(records, handle, () => Promise.resolve());
      tools.progress(stage, (done += records.length), total);
    }
  }
}

/**
 * Removes from the log each event that the topics hold whole, and projects the topics again. It publishes nothing, and
 * the audit service may run meanwhile: the second pass reads to ends that are asked for after the first.
 */
export async function rebuildLog(tools: Rebuilding): Promise<void> {
  const { database, bus, view } = tools;
  const cutoff = Date.now() - tools.retentionMs;
  const since = await wholeSince(tools, cutoff);
  await database.query('insert into audit.rebuilds default values');
  const rendered = await bus.administer(({ positions }) => positions.spans([topics.eventRendered], cutoff));
  await pass(tools, 'Clearing', rendered, (records) => {
    const whole = records
      .map(({ value }) => eventRendered.decode(value).head)
      .filter(({ outcome, event }) => outcome === 'rendered' && event.acceptedAt >= since);
    return inTurn(database, (sql) =>
      removeEvents(
        sql,
        whole.map(({ event }) => event.key),
      ),
    );
  });
  const all = await bus.administer(({ positions }) => positions.spans(consumerGroups.audit, cutoff));
  await pass(tools, 'Projecting', all, (records) => writeLog(database, view, records));
  for (const steps = expireLog(database, new Date(cutoff).toISOString()); !(await steps.next()).done;);
  await database.query('delete from audit.rebuilds');
}

/** Whether a rebuild is under way, or was cut short. The log then has holes. */
export async function isRebuilding(database: Database): Promise<boolean> {
  return (await database.query('select from audit.rebuilds limit 1')).length > 0;
}
