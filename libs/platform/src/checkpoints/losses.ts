import type { Span } from '@hookyard/bus';
import type { Topic } from '@hookyard/contracts';
import type { Database } from '@hookyard/store';

/** How long a loss is reported for. */
export const LOSS_DAYS = 7;

/** The records of one topic that Kafka removed before a service had read them. */
export interface Loss {
  topic: Topic;
  records: number;
  /** When the service last noticed some. */
  at: string;
}

export function describeLoss(group: string, { topic, records }: Pick<Loss, 'topic' | 'records'>): string {
  return `Kafka removed ${records} ${records === 1 ? 'record' : 'records'} of ${topic} before ${group} had read ${records === 1 ? 'it' : 'them'}.`;
}

/** Noting a loss again counts it once, since a service may be stopped before it has moved past the gap. */
export async function noteLoss(database: Database, { topic, partition, from, to }: Span): Promise<void> {
  await database.query(
    `insert into ${database.schema}.losses values ($1, $2, $3, $4)
     on conflict (topic, partition, first_offset) do update set (records, at) = (excluded.records, excluded.at)`,
    [topic, partition, from, to - from],
  );
}

export function recentLosses(database: Database): Promise<Loss[]> {
  return database.query(
    `select topic, sum(records)::bigint as records, max(at) as at from ${database.schema}.losses
     where at > now() - interval '${LOSS_DAYS} days' group by topic order by topic`,
  );
}
