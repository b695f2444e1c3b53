import { Bus } from '@hookyard/bus';
import {
  deliveryStatus,
  type EventDetail,
  type EventQuery,
  type EventSummary,
  type Page,
  Problem,
  type RequestAccepted,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Caller } from '@hookyard/platform';
import { Database, type Sql } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { latestDeliveriesOf } from '../deliveries/deliveries.js';
import { EVENT_OUTCOME } from '../outcomes/event-outcome.js';
import { explainOutcomes } from '../outcomes/explain-outcomes.js';
import { ID_REUSED } from '../outcomes/outcome-detail.js';
import { refuseDuringRebuild } from '../rebuild/is-rebuilding.js';
import { notSentOf } from '../story/not-sent.js';
import { storyOf } from '../story/whole-story.js';
import { useIndexesOnly } from './by-index.js';
import { channelsIn } from './channels.js';
import { type EventName, eventsNamed, type Namesake, onlyEvent } from './choose-event.js';
import { listEventKeys } from './list-events.js';
import { PRECEDENCE } from './precedence.js';
import { reprocess } from './reprocess.js';
import { loadEvent } from './stored-events.js';

type Row = Omit<EventSummary, 'notSent' | 'detail' | 'channels'> & {
  key: string;
  channelLines: string | null;
};

const COUNTS = deliveryStatus.options.map(
  (status) => `'${status}', count(*) filter (where status = '${status}')`,
);

const OF_KEYS = `
  select e.key, e.id, e.type, e.account, e.mailbox, e.source, e.document, e.channel_lines, o.outcome, o.sent,
    (select json_build_object(${COUNTS.join(', ')}) from audit.deliveries where event_key = e.key) as delivery_counts,
    e.occurred_at, e.accepted_at as received_at
  from unnest($1::uuid[]) with ordinality as wanted (wanted_key, n)
  cross join lateral (select * from audit.events where key = wanted_key offset 0) e
  cross join lateral (${EVENT_OUTCOME}) o order by n`;

async function summariesOf(sql: Sql, keys: string[]): Promise<EventSummary[]> {
  await useIndexesOnly(sql);
  const rows = await sql.query<Row>(OF_KEYS, [keys]);
  const notSent = await notSentOf(sql, keys);
  const explanations = await explainOutcomes(
    sql,
    rows.filter(({ outcome }) => outcome !== 'delivered').map(({ key }) => key),
  );
  return rows.map(({ key, channelLines, ...row }) => ({
    ...row,
    channels: channelsIn(channelLines),
    detail: explanations.get(key)?.detail ?? null,
    notSent: notSent(key),
  }));
}

async function findEvent(sql: Sql, caller: Caller, name: EventName): Promise<Namesake> {
  const event = onlyEvent(await eventsNamed(sql, caller, name));
  if (!event) throw Problem.notFound('event', name.id);
  return event;
}

@Injectable()
export class Events {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  list(caller: Caller, query: EventQuery): Promise<Page<EventSummary>> {
    return caller.reads(this.database).snapshot(async (sql) => {
      const { items, next } = await listEventKeys(sql, caller, query);
      return { items: await summariesOf(sql, items), next };
    });
  }

  get(caller: Caller, name: EventName): Promise<EventDetail> {
    return caller.reads(this.database).snapshot(async (sql) => {
      const { key } = await findEvent(sql, caller, name);
      const [summary] = (await summariesOf(sql, [key])) as [EventSummary];
      const data = (await loadEvent(sql, key))?.data;
      return {
        ...summary,
        data: data ? new Json(data) : null,
        deliveries: await latestDeliveriesOf(sql, key),
        ...(await storyOf(sql, 'select $1::uuid as key, 0 as position', [key])),
      };
    });
  }

  async reprocess(caller: Caller, name: EventName): Promise<RequestAccepted> {
    const pool = caller.writes(this.database);
    await refuseDuringRebuild(pool);
    const { key, standing } = await findEvent(pool, caller, name);
    if (standing === PRECEDENCE.reusedId) throw new Problem(409, 'id_reused', ID_REUSED);
    if (standing === PRECEDENCE.test) {
      const detail =
        "This is a test's event, which no other webhook may get. Resend its delivery, or send a new test.";
      throw new Problem(409, 'test_event', detail);
    }
    const stored = await loadEvent(pool, key);
    if (!stored) throw Problem.notFound('event', name.id);
    return reprocess(pool, this.bus, caller, stored);
  }
}
