import { eventually } from '@hookyard/testing';
import { DOCUMENT_STATUS, latestEventOf } from '../../apps/audit/src/documents/document-status.js';
import { migrations } from '../../apps/audit/src/migrations.js';
import { PLAIN_EVENTS_INDEXES, TWO_ROWS_INDEXES } from '../../apps/audit/src/move/indexes.js';
import { stepMove } from '../../apps/audit/src/move/log-mover.js';
import { FIRST_ATTEMPTS, RECEIPTS } from '../../apps/audit/src/story/entry-sources.js';
import { answersOf, busyRecords, sumUp } from '../support/busy-log.js';
import { useLog } from '../support/log-records.js';
import { workOf } from '../support/plans.js';

// `test/upgrade` opens a log that the release itself wrote. These tests stop the move at each of its steps.
const log = useLog();
const MIGRATING = migrations
  .filter(({ name }) => /^(TwoRows|PlainEvents)/.test(name))
  .map(({ sql }) => sql)
  .join(';');
const never = new AbortController().signal;

/** Turns the log into the form that it had before `TwoRows`: a row for every entry, and for every document. */
const AS_RELEASED = `
  drop index ${PLAIN_EVENTS_INDEXES.map(([name]) => `audit.${name}`)};
  insert into audit.entries (event_key, key, weight, at, kind, account, mailbox, document, event, event_type, webhook, delivery,
    response_status, error, duration_ms, facts) ${RECEIPTS} union all ${FIRST_ATTEMPTS};
  insert into audit.documents (id, mailbox, account, event_key, received_at, position, status, sent, outcome)
  select named.*, e.key, e.accepted_at, e.position, d.status, d.sent, d.outcome
  from (select distinct document, mailbox, account from audit.events) named
  cross join lateral (${latestEventOf('named.document, named.mailbox, named.account')}) e
  cross join lateral (${DOCUMENT_STATUS}) d on conflict do nothing;
  alter table audit.entries drop event_type;
  alter table audit.events drop source, drop channel_lines, drop sample_id, drop sample_key;
  alter table audit.deliveries drop format, drop batch;
  alter table audit.rejections drop about_event;
  drop table audit.sums, audit.type_sums, audit.stale_sums, audit.moves;
  drop index if exists ${TWO_ROWS_INDEXES.map(([name]) => `audit.${name}`)};
  drop index audit.events_by_document, audit.events_by_sample_document, audit.documents_by_name;
  create index on audit.events (document, mailbox, account, standing, occurred_at) where document is not null;
  alter table audit.documents add primary key (id, mailbox, account);
  alter table audit.events drop padding;
  alter table audit.deliveries drop delivered_at, drop delivered_status, drop duration_ms, drop reply;
  create index on audit.documents (received_at);
  create index on audit.documents (account, received_at);
  create index on audit.documents (account, mailbox, received_at)`;

const EARLIER_FORMS = {
  'the release': `${AS_RELEASED}; alter table audit.events drop sample_document; alter table audit.documents drop outcome`,
  'a later build': `${AS_RELEASED}; alter table audit.documents alter outcome set not null, alter outcome set default 'delivered';
    create index on audit.events (sample_document, mailbox, account) where sample_document is not null`,
};

const validIndexes = () =>
  log.database.query(
    `select indexdef from pg_indexes join pg_index on indexrelid = to_regclass(format('%I.%I', schemaname, indexname))
     where schemaname = 'audit' and indisvalid order by 1`,
  );
const unusualDocuments = () =>
  log.database.query(
    'select id, mailbox, account, status, outcome, sent from audit.documents order by 1, 2, 3',
  );

test.each(Object.keys(EARLIER_FORMS))(
  'the log of %s gives whole answers at every step of its move, while records come for the first and the second time',
  async (form) => {
    const { database } = log;
    const records = busyRecords(100);
    const earlier = records.filter((_, n) => n % 4 > 0);
    await log.write(records);
    const [final, documents, indexes] = [
      await answersOf(database),
      await unusualDocuments(),
      await validIndexes(),
    ];
    await log.clear();
    await log.write(earlier);
    const before = await answersOf(database);
    await database.query(EARLIER_FORMS[form]);

    // The migration only looks whether there is a first row, and builds no index of what is there.
    const { rows } = await workOf(database, () => database.query(MIGRATING));
    expect(rows).toBeLessThan(20);
    expect((await validIndexes()).filter(({ indexdef }) => indexdef.includes('deliveries_late'))).toEqual([]);
    expect(await answersOf(database)).toEqual(before);

    await log.write(records.filter((_, n) => n % 4 < 2));
    do {
      await sumUp(database);
      expect(await answersOf(database)).toEqual(final);
    } while ((await stepMove(database, never, 120)) !== 'done');
    expect([await unusualDocuments(), await validIndexes()]).toEqual([documents, indexes]);
    expect(await database.query(`select from audit.entries where kind = 'received'`)).toEqual([]);
    expect(await database.query('select from audit.stale_sums')).toEqual([]);
  },
  60_000,
);

test('a stop ends the build of an index at once, another instance waits meanwhile, and the next start builds it anew', async () => {
  const { database } = log;
  await log.write(busyRecords(5));
  const indexes = await validIndexes();
  await database.query(`${EARLIER_FORMS['the release']}; ${MIGRATING}`);
  const stopping = new AbortController();
  // A build waits for every transaction that has written to its table.
  await database.transaction(async (sql) => {
    await sql.query('update audit.deliveries set asked_round = 0');
    const building = stepMove(database, stopping.signal).catch((error) => error);
    await eventually(async () =>
      expect(await database.query('select from pg_index where not indisvalid')).toHaveLength(1),
    );
    expect(await stepMove(database, never)).toBe('wait');
    stopping.abort();
    expect(await building).toBeInstanceOf(Error);
  });
  await eventually(async () => expect(await stepMove(database, never)).toBe('done'));
  expect(await validIndexes()).toEqual(indexes);
});
