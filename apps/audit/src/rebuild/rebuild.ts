import {
  consumerGroups,
  eventRejected,
  eventRendered,
  type IncomingRecord,
  topics,
} from '@hookyard/contracts';
import { earliestReading, readAgain, type Rereading } from '@hookyard/platform';
import { type Database, exhaust } from '@hookyard/store';
import type { RegistryView } from '@hookyard/views';
import { remakeDocuments } from '../documents/refresh-documents.js';
import { expireLog } from '../forgetting/log-expiry.js';
import { portionsOf, removeEvents } from '../forgetting/remove-events.js';
import { standingOf } from '../projection/event-rows.js';
import { inTurn } from '../projection/in-turn.js';
import { writeLog } from '../projection/write-log.js';
import { remakeMissingTables } from './missing-tables.js';

export interface Rebuilding extends Rereading {
  database: Database;
  view: RegistryView;
  retentionMs: number;
}

const SEGMENT_MS = 86_400_000;

/**
 * The time from which the topics still hold every record. A partition has lost nothing after its first record. Kafka
 * removes by age, so neither has a quiet one, whose first record is recent, a segment after the oldest of those.
 */
async function wholeSince({ bus }: Rebuilding, earliest: number): Promise<string> {
  const firsts: number[] = [];
  for (const span of await bus.administer(({ positions }) => positions.spans(consumerGroups.audit))) {
    if (span.from === 0) continue;
    const { value: [first] = [] } = await bus.scan(span).next();
    if (first) firsts.push(Date.parse(first.at));
  }
  return new Date(
    Math.max(earliest, Math.min(Math.max(...firsts), Math.min(...firsts) + SEGMENT_MS)),
  ).toISOString();
}

/** Only a first rendering has the event's data. After a reprocess alone, the log's copy is the only one. */
async function clearEvents(database: Database, records: IncomingRecord[], since: string): Promise<void> {
  const whole = records.flatMap(({ value }) => {
    const { head } = eventRendered.decode(value);
    const isFirst = head.outcome === 'rendered' && standingOf(head.event.type, head.request) !== undefined;
    return isFirst && head.event.acceptedAt >= since ? [head.event] : [];
  });
  const keys = whole.map(({ key }) => key);
  for (const portion of await portionsOf(database, keys))
    await inTurn(database, (sql) => removeEvents(sql, portion));
  // A document's row may have outlived its events.
  await inTurn(database, (sql) => remakeDocuments(sql, whole));
}

async function clearRejections(database: Database, records: IncomingRecord[]): Promise<void> {
  const ids = records.map(({ value }) => eventRejected.decode(value).head.id);
  await inTurn(database, (sql) => sql.query('delete from audit.rejections where id = any ($1)', [ids]));
}

/**
 * Removes from the log each event that the topics hold whole, and projects the topics again. It publishes nothing, and
 * the audit service may run meanwhile: the second pass reads to ends that are asked for after the first.
 */
export async function rebuildLog(tools: Rebuilding): Promise<void> {
  const { database, view, retentionMs } = tools;
  const since = earliestReading(retentionMs);
  const whole = await wholeSince(tools, since);
  await remakeMissingTables(database);
  await database.query('insert into audit.rebuilds default values');
  await readAgain(
    tools,
    { stage: 'Clearing', topics: [topics.eventRendered, topics.eventRejected], since },
    (records) =>
      records[0]?.topic === topics.eventRejected
        ? clearRejections(database, records)
        : clearEvents(database, records, whole),
  );
  await readAgain(tools, { stage: 'Projecting', topics: consumerGroups.audit, since }, (records) =>
    writeLog(database, view, records),
  );
  const expired = new Date(Date.now() - retentionMs).toISOString();
  await exhaust(expireLog(database, expired), tools.signal);
  await database.query('delete from audit.rebuilds');
}
