import { checkpointTables, erasedTable } from '@hookyard/platform';
import { type Migration, withoutStatistics } from '@hookyard/store';

export const migrations: Migration[] = [
  {
    name: 'Queue1798600000000',
    sql: `
      create table delivery.queue (
        id text collate "C" primary key,
        round int not null,
        seq bigint generated always as identity,
        webhook text collate "C" not null,
        mailbox text collate "C" not null,
        task_key text,
        order_key text collate "C",
        held boolean not null default false,
        cancelled_by text,
        -- While a row is leased, this is when its lease runs out.
        due_at timestamptz not null,
        owner text,
        leased_at timestamptz,
        step int not null,
        attempts int not null,
        -- The attempts that count against the retry schedule.
        tries int not null default 0,
        queued_at timestamptz not null default now(),
        request text not null,
        body bytea
      ) with (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_delay = 0);
      create index queue_due on delivery.queue (webhook, due_at, seq) where not held and order_key is null;
      create index queue_order on delivery.queue (webhook, order_key, seq) where order_key is not null;
      create index queue_lanes on delivery.queue (webhook, held, mailbox);
      create index queue_leases on delivery.queue (owner) where owner is not null;

      create index queue_cancelled on delivery.queue (webhook) where cancelled_by is not null;

      -- The webhooks that are failing now.
      create table delivery.failing (
        webhook text collate "C" primary key,
        since timestamptz not null
      );

      -- What ran out of tries for a webhook with retry.recover, until its endpoint is back.
      create table delivery.exhausted (
        id text collate "C" primary key,
        webhook text collate "C" not null,
        seq bigint not null,
        at timestamptz not null default now(),
        request text not null,
        body bytea
      );
      create index on delivery.exhausted (webhook, seq);
      create index on delivery.exhausted (at);

      create table delivery.seen (
        id text collate "C" primary key,
        round int not null,
        at timestamptz not null default now()
      );`,
  },
  erasedTable('delivery'),
  {
    name: 'UncompressedQueue1798700000001',
    sql: `
      -- A row lives for milliseconds, and compressing its body took longer than all else that is done with it.
      alter table delivery.queue set (toast_tuple_target = 8160), alter body set storage external, alter request set storage external`,
  },
  {
    name: 'FewerStatistics1798700000002',
    sql: withoutStatistics('delivery.queue', 'round task_key step attempts tries queued_at request body'),
  },
  {
    name: 'TaskFinishes1798800000000',
    sql: `
      -- The latest finish delivery of each task at each webhook, kept so that it can be sent again after the task's data.
      create table delivery.task_finishes (
        webhook text collate "C",
        task_key text,
        id text collate "C" not null,
        at timestamptz not null,
        -- The earliest time at which it is sent again, or null if it need not be.
        resend_at timestamptz,
        request text not null,
        body bytea,
        primary key (webhook, task_key)
      );
      create index on delivery.task_finishes (resend_at) where resend_at is not null;
      create index queue_tasks on delivery.queue (webhook, task_key, seq) where task_key is not null;

      insert into delivery.task_finishes (webhook, task_key, id, at, request, body)
      select webhook, task_key, id, queued_at, request, body from delivery.queue
      where seq in (select max(seq) from delivery.queue where task_key is not null and mailbox <> '' group by webhook, task_key)
        and strpos(request, '"eventType":"task.finished"') > 0`,
  },
  {
    name: 'Sent1799000000000',
    sql: `
      -- The ids of deliveries that finished without a row in the queue, by the second in which they were made.
      create table delivery.sent (
        second bigint not null,
        at timestamptz not null default now(),
        ids text[] not null
      );
      create index on delivery.sent (second);
      alter table delivery.sent alter ids set storage external, alter ids set statistics 0`,
  },
  {
    name: 'SharedBodies1799000000001',
    sql: `
      -- Large bodies, each with the number of rows that name it in their body_digest.
      create table delivery.bodies (
        digest uuid primary key,
        holders int not null,
        bytes bytea not null
      ) with (
        autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_delay = 0,
        toast.autovacuum_vacuum_scale_factor = 0.02, toast.autovacuum_vacuum_cost_delay = 0
      );
      alter table delivery.bodies alter bytes set storage external, alter bytes set statistics 0;
      alter table delivery.queue add body_digest uuid;
      alter table delivery.exhausted add body_digest uuid;

      -- Its plans are cached, perhaps while the table is empty, so they must use the index whatever the table's size.
      create function delivery.release_bodies() returns trigger language plpgsql set enable_seqscan = off as $$
      declare
        digests uuid[];
        released record;
      begin
        if tg_op = 'UPDATE' then digests := array[old.body_digest];
        else digests := array(select body_digest from deleted where body_digest is not null);
        end if;
        for released in select digest, count(*) as holders from unnest(digests) as digest group by 1 order by 1 loop
          update delivery.bodies set holders = holders - released.holders where digest = released.digest;
          delete from delivery.bodies where digest = released.digest and holders = 0;
        end loop;
        return null;
      end $$;
      ${['delivery.queue', 'delivery.exhausted']
        .map(
          (table) => `
      create trigger release_deleted after delete on ${table} referencing old table as deleted
        for each statement execute function delivery.release_bodies();
      create trigger release_overwritten after update of body_digest on ${table}
        for each row when (old.body_digest is not null) execute function delivery.release_bodies();`,
        )
        .join('')}`,
  },
  {
    name: 'Unrendered1799000000000',
    sql: `
      -- How many events the renderer has set aside for a webhook, from one of the partitions that it reads.
      create table delivery.unrendered (
        webhook text collate "C",
        partition text,
        count int not null,
        since timestamptz,
        noted_at timestamptz not null,
        primary key (webhook, partition)
      )`,
  },
  checkpointTables('delivery'),
  {
    name: 'BatchesAndPolling1799300000000',
    sql: `
      -- The batch in which a row was last leased, and whether a receiver that polls has acknowledged it.
      alter table delivery.queue add batch text collate "C", add acknowledged boolean not null default false;
      create index queue_batches on delivery.queue (batch) where batch is not null;
      create index queue_parked on delivery.queue (webhook, seq) where due_at = '9999-01-01T00:00:00.000Z' and not held`,
  },
  {
    name: 'Outages1799400000000',
    sql: `
      alter table delivery.queue
        -- When the retry schedule has the next attempt. A probe or a hurry changes only due_at.
        add scheduled_at timestamptz,
        -- The end of the wait that the endpoint asked for.
        add not_before timestamptz,
        -- How often the row was made due because another delivery had succeeded.
        add hurried smallint not null default 0;
      update delivery.queue set scheduled_at = due_at where tries > 0 and owner is null and not held;
      create index queue_retries on delivery.queue (webhook, hurried, due_at) where tries > 0 and owner is null and not held;

      alter table delivery.failing add cause text, add counts_from timestamptz, add recovers_at timestamptz, add down_since timestamptz`,
  },
];
