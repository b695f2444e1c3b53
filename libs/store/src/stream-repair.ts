import type { Stream, StreamId } from './event-store.js';
import type { Sql } from './sql.js';
import { drain } from './sweep.js';

/**
 * Matches the value of each `sealed` field in JSON text. It cannot match inside a user's string, where the quotes would
 * be escaped.
 */
const SEALED = /(?<="sealed":")[0-9a-f]{8}\.[\w-]+/g;

export interface NamedStream extends StreamId {
  kind: string;
}

export interface StreamVersion extends NamedStream {
  seq: number;
  version: number;
  published: number;
  /** The encrypted secrets in the stream's state, if it has any. */
  sealed: string | null;
}

export function streamVersions(sql: Sql, schema: string): Promise<StreamVersion[]> {
  return sql.query(
    // The state is searched as text, because Postgres's JSON operators refuse any value that holds an escaped NUL.
    `select seq, kind, nullif(account, '') as account, id, version, published, substring(state::text from $1) as sealed
     from ${schema}.streams`,
    [SEALED.source],
  );
}

export async function publishAgain(sql: Sql, schema: string, seqs: number[]): Promise<void> {
  await sql.query(
    `update ${schema}.streams set published = least(published, version - 1) where seq = any ($1)`,
    [seqs],
  );
}

/**
 * Stores a state from Kafka that is later than the store's own, as one event. The stream is marked as published, since
 * Kafka has it.
 */
export async function adoptStream(
  sql: Sql,
  schema: string,
  stream: NamedStream & Stream<unknown>,
): Promise<void> {
  const { kind, account, id, version, state } = stream;
  await sql.query(
    `with stream as (
       insert into ${schema}.streams (kind, id, account, version, published, state) values ($1, $2, $3, $4, $4, $5)
       on conflict (kind, id, account) do update set (version, published, state) = (excluded.version, excluded.published, excluded.state)
       returning seq
     ) insert into ${schema}.events (stream, version, actor, event) select seq, $4, 'a restore from Kafka', $6 from stream`,
    [
      kind,
      id,
      account ?? '',
      version,
      state ? JSON.stringify(state) : null,
      JSON.stringify(state ? { type: 'created', state } : { type: 'deleted' }),
    ],
  );
}

/** Deletes the events of an account's deleted streams. Their ids and versions stay, so that no id is used again. */
export function forgetHistories(sql: Sql, schema: string, account: string): AsyncGenerator<void> {
  const deleted = `stream in (select seq from ${schema}.streams where account = $1 and state is null)`;
  return drain(sql, `${schema}.events`, deleted, [account]);
}

/** Replaces what is encrypted in a stream's state and in all its past events, and has it published anew. */
export async function resealStream(
  sql: Sql,
  schema: string,
  seq: number,
  reseal: (sealed: string) => string,
): Promise<void> {
  const events = await sql.query<{ version: number; text: string }>(
    `select version, event::text as text from ${schema}.events where stream = $1`,
    [seq],
  );
  for (const { version, text } of events)
    await sql.query(`update ${schema}.events set event = $3 where (stream, version) = ($1, $2)`, [
      seq,
      version,
      text.replace(SEALED, reseal),
    ]);
  const [current] = await sql.query<{ text: string }>(
    `select state::text as text from ${schema}.streams where seq = $1 and state is not null`,
    [seq],
  );
  if (!current) return;
  await sql.query(
    `with stream as (update ${schema}.streams set state = $2, version = version + 1 where seq = $1 returning version)
     insert into ${schema}.events (stream, version, actor, event) select $1, version, 'the operator', '{"type":"reencrypted"}' from stream`,
    [seq, current.text.replace(SEALED, reseal)],
  );
}

/** The streams that have anything, now or in their past, that was encrypted under one of these keys. */
export function streamsSealedWith(
  sql: Sql,
  schema: string,
  keyIds: string[],
): Promise<(StreamId & { seq: number })[]> {
  return sql.query(
    `select seq, nullif(account, '') as account, id from ${schema}.streams
     where seq in (select stream from ${schema}.events where event::text ~ $1) order by seq`,
    [`"sealed":"(${keyIds.join('|')})[.]`],
  );
}
