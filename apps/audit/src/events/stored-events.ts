import { type DeliveryFacts, type EventFacts, SAME_AS_DATA } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import { channelsIn } from './channels.js';

export interface StoredEvent {
  event: EventFacts;
  data: Buffer | null;
}

/** An item's key, and the size of its data in bytes. */
export interface Sized {
  key: string;
  size: number;
}

const CHUNK_BYTES = 4 * 2 ** 20;

type OptionalColumns = Record<
  'sourceName' | 'channelLines' | 'sample' | 'sampleId' | 'sampleKey',
  string | null
>;

export async function loadEvents(sql: Sql, keys: string[]): Promise<StoredEvent[]> {
  const rows = await sql.query<EventFacts & OptionalColumns & { data: Buffer | null }>(
    `select key, account, mailbox, type, id, document, occurred_at, accepted_at, position, task, first_row, via, data,
       source as source_name, channel_lines, sample_document as sample, sample_id, sample_key
     from unnest($1::uuid[]) with ordinality as wanted (wanted_key, n)
     cross join lateral (select * from audit.events where key = wanted_key offset 0) events order by n`,
    [keys],
  );
  return rows.map(({ data, sourceName, channelLines, sample, sampleId, sampleKey, ...event }) => {
    if (sourceName !== null) event.source = sourceName;
    if (channelLines !== null) event.channels = channelsIn(channelLines);
    if (sample !== null) event.sampleDocument = sample;
    if (sampleId !== null && sampleKey !== null) event.sampleEvent = { id: sampleId, key: sampleKey };
    return { event, data };
  });
}

export async function loadEvent(sql: Sql, key: string): Promise<StoredEvent | undefined> {
  return (await loadEvents(sql, [key]))[0];
}

/** Splits items, in order, into chunks that are small enough to load at once. */
export function* chunksBySize<Item extends Sized>(items: Item[]): Generator<Item[]> {
  let chunk: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    chunk.push(item);
    if ((bytes += item.size) < CHUNK_BYTES) continue;
    yield chunk;
    [chunk, bytes] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}

export async function* streamEvents(sql: Sql, items: Sized[]): AsyncGenerator<StoredEvent> {
  for (const chunk of chunksBySize(items))
    yield* await loadEvents(
      sql,
      chunk.map(({ key }) => key),
    );
}

export async function loadBody(
  sql: Sql,
  { eventKey, bodyDigest }: Pick<DeliveryFacts, 'eventKey' | 'bodyDigest'>,
): Promise<Buffer | undefined> {
  const [row] = await (bodyDigest === SAME_AS_DATA
    ? sql.query<{ bytes: Buffer }>('select data as bytes from audit.events where key = $1', [eventKey])
    : sql.query<{ bytes: Buffer }>('select bytes from audit.bodies where event_key = $1 and digest = $2', [
        eventKey,
        bodyDigest,
      ]));
  return row?.bytes;
}
