import type { Database } from './database.js';
import type { StoredEvent, Stream, StreamId } from './event-store.js';
import { byKey, prepared } from './prepared.js';
import { lock } from './sql.js';

export interface ChangedStream extends StreamId, Stream<unknown> {
  kind: string;
  /** The stream's events since it was last published. */
  events: StoredEvent<unknown>[];
}

const BATCH = 500;

/**
 * Publishes the current state of each changed stream. The lock keeps two processes from publishing a stream's states
 * out of order.
 */
export async function relayChanges(
  database: Database,
  schema: string,
  publish: (streams: ChangedStream[]) => Promise<void>,
): Promise<void> {
  for (let count = BATCH; count === BATCH;) {
    count = await database.transaction(async (sql) => {
      await lock(sql, `relay.${schema}`);
      const streams = await sql.query<ChangedStream & { seq: number }>(
        prepared(`select seq, kind, nullif(account, '') as account, id, version, state,
           (select json_agg(e order by version) from ${schema}.events e where stream = seq and e.version > published) as events
         from ${schema}.streams
         where published < version order by seq limit ${BATCH}`),
      );
      if (streams.length === 0) return 0;
      await publish(streams);
      await sql.query(
        prepared(`update ${schema}.streams s set published = r.version
         from unnest($1::bigint[], $2::int[]) as r (seq, version) where ${byKey({ 's.seq': 'r.seq' })}`),
        [streams.map(({ seq }) => seq), streams.map(({ version }) => version)],
      );
      return streams.length;
    });
  }
}
