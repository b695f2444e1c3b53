import {
  digestOf,
  type EventFacts,
  eventRendered,
  eventTopics,
  EXPORT_FAILED,
  type IncomingRecord,
  placeOf,
  topicOf,
  topics,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { readAgain, type RestoreTools } from '@hookyard/platform';
import { Rowset } from '@hookyard/store';
import { readRecord, selfContained } from './accepted-event.js';
import { channelOf, type Claim, claimColumns } from './claims.js';
import { taskKeyOf } from './task-rows.js';

const claims = new Rowset<Claim & { firstRow: number | null; at: string }>({
  ...claimColumns,
  firstRow: 'bigint',
  at: 'timestamptz',
});
const places = new Rowset<{ key: string; vague: string; place: string }>({
  key: 'uuid',
  vague: 'text',
  place: 'text',
});
const tasks = new Rowset<{ key: string; rows: number }>({ key: 'uuid', rows: 'bigint' });

const RAISE_TASKS = `
  insert into renderer.tasks as t (key, rows) select key, max(rows) from ${tasks.table} group by key
  on conflict (key) do update set rows = greatest(t.rows, excluded.rows), at = excluded.at`;

/** `event.rendered` says all of an event's place but its partition. */
function vaguePlaceOf({ type, position: offset, acceptedAt: at }: EventFacts): string {
  return placeOf({ topic: topicOf(type), partition: -1, offset, at });
}

async function claimRendered({ database, view }: RestoreTools, records: IncomingRecord[]): Promise<number> {
  const firsts = records.flatMap(({ value }) => {
    const { head, payload } = eventRendered.decode(value);
    const isFirst = head.outcome === 'rendered' && !head.request && view.hasAccount(head.event.account);
    return isFirst ? [{ event: head.event, data: payload }] : [];
  });
  await claims.insert(
    database,
    'renderer.claims',
    firsts
      .filter(({ event }) => event.type !== EXPORT_FAILED)
      .map(({ event, data }) => ({
        channel: channelOf(event, topicOf(event.type)),
        place: vaguePlaceOf(event),
        digest: digestOf(data ?? ''),
        at: event.acceptedAt,
        ...event,
      })),
  );
  const ends = firsts.flatMap(({ event, data }) => {
    const key = taskKeyOf(event);
    if (key === null || event.firstRow === null || !data) return [];
    return [{ key, rows: event.firstRow - 1 + [...new Json(data).elements()].length }];
  });
  if (ends.length > 0) await database.query(RAISE_TASKS, tasks.parameters(ends));
  return firsts.length;
}

async function findPlaces(
  { database, view, settings }: RestoreTools,
  records: IncomingRecord[],
): Promise<void> {
  const found = records.flatMap((record) => {
    const read = readRecord(selfContained(record, settings), view, settings);
    return 'event' in read
      ? [{ key: read.event.key, vague: vaguePlaceOf(read.event), place: read.place }]
      : [];
  });
  await database.query(
    `update renderer.claims c set place = r.place from ${places.table} where (c.key, c.place) = (r.key, r.vague)`,
    places.parameters(found),
  );
}

/** Claims again the ids and row numbers of what was rendered since the backup. It renders nothing. */
export async function restore(tools: RestoreTools): Promise<string> {
  const { since } = tools;
  let count = 0;
  await readAgain(tools, { stage: 'Event ids', topics: [topics.eventRendered], since }, async (records) => {
    count += await claimRendered(tools, records);
  });
  await readAgain(tools, { stage: 'Their places', topics: eventTopics, since }, (records) =>
    findPlaces(tools, records),
  );
  return `Events whose ids are known from Kafka: ${count}.`;
}
