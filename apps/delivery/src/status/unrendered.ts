import { backlogNoted, type BacklogNote, type IncomingRecord } from '@hookyard/contracts';
import { Rowset, type Sql } from '@hookyard/store';

/** The renderer renews its notes every minute. An older one is of work that was erased, or is from before a restore. */
export const IS_CURRENT_NOTE = `noted_at > now() - interval '5 minutes'`;

const notes = new Rowset<Omit<BacklogNote['backlog'], 'account'> & { notedAt: string }>({
  webhook: 'text',
  partition: 'text',
  count: 'int',
  since: 'timestamptz',
  notedAt: 'timestamptz',
});

/** Keeps the renderer's latest note of each of its lanes, so that a webhook's queue can show what is yet to come. */
export function storeBacklogNotes(sql: Sql, records: IncomingRecord[]): Promise<void> {
  const notedAt = new Date().toISOString();
  const all = records.map(({ value }) => ({ notedAt, ...backlogNoted.decode(value).head.backlog }));
  const latest = new Map(all.map((note) => [`${note.webhook} ${note.partition}`, note]));
  return notes.upsert(sql, 'delivery.unrendered', [...latest.values()], {
    key: 'webhook, partition',
    when: 'true',
  });
}
