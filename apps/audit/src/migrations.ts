import { erasedTable, idempotencyTable } from '@hookyard/platform';
import { type Migration, withoutStatistics } from '@hookyard/store';

export const migrations: Migration[] = [
  {
    name: 'Log1798600000000',
    sql: `
      create table audit.events (
        key uuid primary key,
        account text collate "C" not null,
        mailbox text collate "C" not null,
        type text not null,
        id text collate "C" not null,
        document text collate "C",
        standing int not null,
        occurred_at timestamptz not null,
        accepted_at timestamptz not null,
        position bigint not null,
        task text,
        first_row bigint,
        via text,
        data bytea
      );
      create index on audit.events (accepted_at);
      create index on audit.events (account, accepted_at);
      create index on audit.events (document, mailbox, account, standing, occurred_at) where document is not null;
      create index on audit.events (id);

      -- The bodies that are not their event's data, each once however many deliveries share it.
      create table audit.bodies (
        event_key uuid,
        digest text collate "C",
        bytes bytea not null,
        primary key (event_key, digest)
      );

      create table audit.deliveries (
        id text collate "C" primary key,
        round int not null,
        account text collate "C" not null,
        mailbox text collate "C" not null,
        document text,
        event text not null,
        event_key uuid not null,
        event_type text not null,
        position bigint not null,
        webhook text collate "C" not null,
        label text not null,
        trigger text not null,
        row int,
        request text,
        body_digest text collate "C",
        created_at timestamptz not null,
        rank bigint not null,
        status text collate "C" not null,
        error text,
        detail text,
        response_status int,
        next_attempt_at timestamptz,
        changed_at timestamptz not null,
        -- The highest round that the API has asked for. The topics may not have brought it yet.
        asked_round int not null default 0
      );
      create index on audit.deliveries (event_key);
      create index on audit.deliveries (created_at);
      create index on audit.deliveries (account, created_at);
      create index on audit.deliveries (account, mailbox, created_at);
      create index on audit.deliveries (webhook, created_at);
      create index on audit.deliveries (status, created_at) where status <> 'succeeded';
      create index on audit.deliveries (account, status, created_at) where status <> 'succeeded';

      create index on audit.deliveries (webhook, status, created_at) where status <> 'succeeded';

      create table audit.entries (
        event_key uuid,
        key text collate "C",
        weight int not null,
        at timestamptz not null,
        kind text collate "C" not null,
        account text collate "C" not null,
        mailbox text collate "C" not null,
        document text,
        event text not null,
        webhook text collate "C",
        delivery text,
        response_status int,
        error text,
        duration_ms int,
        -- JSON, as text: json and jsonb refuse some of what an endpoint may reply.
        facts text not null,
        primary key (event_key, key)
      );

      create index on audit.entries (at);
      create index on audit.entries (account, at);
      create index on audit.entries (account, mailbox, at);
      create index on audit.entries (response_status, at) where response_status <> 200;
      create index on audit.entries (webhook, at) where webhook is not null;
      create index on audit.entries (at) where kind not in ('received', 'delivered');
      create index on audit.entries (account, at) where kind not in ('received', 'delivered');

      create table audit.documents (
        id text collate "C",
        mailbox text collate "C",
        account text collate "C",
        event_key uuid not null,
        received_at timestamptz not null,
        position bigint not null,
        status text collate "C" not null,
        sent int not null,
        primary key (id, mailbox, account)
      );
      create index on audit.documents (received_at);
      create index on audit.documents (account, received_at);
      create index on audit.documents (account, mailbox, received_at);
      create index on audit.documents (status, received_at) where status <> 'processed';
      create index on audit.documents (account, status, received_at) where status <> 'processed';
      create index on audit.documents (sent, received_at) where sent <> 1;
      create index on audit.documents (account, sent, received_at) where sent <> 1;

      create table audit.rejections (
        id text collate "C" primary key,
        account text collate "C",
        code text not null,
        at timestamptz not null,
        position bigint not null,
        facts text not null,
        value bytea not null,
        accepted boolean not null,
        tried_at timestamptz not null
      );
      create index on audit.rejections (at);
      create index on audit.rejections (account, at);

      -- Not a projection: the topics do not hold these.
      create table audit.replays (
        id text collate "C" primary key,
        account text not null,
        webhook text not null,
        which text not null,
        from_at timestamptz not null,
        to_at timestamptz not null,
        actor text not null,
        status text not null,
        total bigint not null,
        done bigint not null,
        cursor text,
        -- The last entry that its latest page will make, and when that page was handed over.
        last_event_key uuid,
        last_entry_key text,
        stepped_at timestamptz not null default now(),
        created_at timestamptz not null
      );
      create index on audit.replays (id) where status = 'running';`,
  },
  erasedTable('audit'),
  {
    name: 'Upkeep1798700000001',
    sql: `
      alter table audit.rejections add about text collate "C";
      create index on audit.rejections (about) where about is not null;

      -- Has a row from the start of a rebuild until one has ended.
      create table audit.rebuilds (started_at timestamptz not null default now());`,
  },
  {
    name: 'QuickCompression1798700000002',
    sql: `
      do $$ begin
        alter table audit.events alter data set compression lz4;
        alter table audit.bodies alter bytes set compression lz4;
      exception when feature_not_supported then
        -- This server was built without lz4, and keeps its own slower method.
      end $$`,
  },
  {
    name: 'FewerStatistics1798700000003',
    sql: [
      withoutStatistics('audit.events', 'occurred_at position task first_row via data'),
      withoutStatistics('audit.bodies', 'digest bytes'),
      withoutStatistics(
        'audit.deliveries',
        'round document event event_type position label trigger body_digest rank detail next_attempt_at asked_round',
      ),
      withoutStatistics('audit.entries', 'weight document event duration_ms facts'),
    ].join(';'),
  },
  idempotencyTable('audit'),
  {
    name: 'DocumentOutcomes1798900000000',
    sql: `
      alter table audit.documents add outcome text collate "C" not null default 'delivered';

      update audit.documents d set outcome = case
        when status = 'export_failed' then 'failed'
        when status = 'template_needed' and exists (
          select from audit.deliveries f where f.event_key = d.event_key and f.status = 'failed' and not exists (
            select from audit.deliveries s where (s.event_key, s.webhook, s.status) = (f.event_key, f.webhook, 'succeeded')
              and (s.created_at > f.created_at or s.changed_at > f.changed_at)
          )
        ) then 'failed'
        when exists (
          select from audit.deliveries u where u.event_key = d.event_key and u.status in ('pending', 'retrying', 'held')
        ) then 'pending'
        when exists (
          select from audit.deliveries c where c.event_key = d.event_key and c.status = 'cancelled' and not exists (
            select from audit.deliveries s where (s.event_key, s.webhook, s.status) = (c.event_key, c.webhook, 'succeeded')
              and (s.row = c.row) is not false
          )
        ) then 'cancelled'
        when sent = 0 then 'not_sent'
        else 'delivered' end
      where status <> 'processed' or sent = 0
        or event_key in (select event_key from audit.deliveries where status = 'cancelled');

      create index on audit.documents (outcome, received_at) where outcome in ('cancelled', 'not_sent', 'id_reused');
      create index on audit.documents (account, outcome, received_at) where outcome in ('cancelled', 'not_sent', 'id_reused');`,
  },
  {
    name: 'Reprocesses1798900000001',
    sql: `
      -- Not a projection: the reprocesses that the API has asked for, whether or not the topics have brought them yet.
      create table audit.reprocesses (
        event_key uuid,
        entry_key text collate "C",
        at timestamptz not null,
        primary key (event_key, entry_key)
      );
      create index on audit.reprocesses (at);`,
  },
  {
    name: 'SampleDocuments1798900000100',
    sql: `
      -- Only a test's event has one. Erasing that document erases the test.
      alter table audit.events add sample_document text collate "C";
      create index on audit.events (sample_document, mailbox, account) where sample_document is not null;`,
  },
];
