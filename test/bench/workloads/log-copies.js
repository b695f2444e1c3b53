import { setTimeout } from 'node:timers/promises';
import pg from 'pg';

/**
 * One in 5,000 failed with a 503, as many got a 204, and as many are in a quiet mailbox. Each call spreads its copies
 * evenly over the span. Attempts take from 5 to 500 ms, and the quicker ones are the more common.
 */
const factsOf = ({ from, to, epoch, spanMs }) => `(
  select n, md5(n::text)::uuid as key, 'doc-' || n as name, n % 5000 = 1 as failed,
    timestamptz '${epoch.toISOString()}' + floor((n - ${from}) * ${spanMs}.0 / ${to - from + 1}) * interval '1 ms' as at,
    case n % 5000 when 1 then 503 when 2 then 204 else 200 end as answer,
    case n % 5000 when 3 then 'quiet' else 'invoices' end as mailbox,
    round(5 * 100 ^ ((n::bigint * 7919 % 1009) / 1008.0)::float8) as ms
  from generate_series(${from}, ${to}) as n
) f`;

const COMMON = {
  event_key: 'f.key',
  mailbox: 'f.mailbox',
  document: 'f.name',
  event: 'f.name',
  position: 'f.n',
};
const unlessFailed = (value) => `case when not f.failed then ${value} end`;

/** For each of the two rows that the real event left, how to find it, and the columns in which its copies differ. */
const TABLES = {
  events: {
    where: `id = 'real'`,
    columns: { key: 'f.key', id: 'f.name', occurred_at: 'f.at', accepted_at: 'f.at' },
  },
  deliveries: {
    where: `event = 'real'`,
    columns: {
      id: 'f.name',
      created_at: 'f.at',
      changed_at: 'f.at',
      status: `case when f.failed then 'failed' else 'succeeded' end`,
      response_status: 'f.answer',
      delivered_at: unlessFailed('f.at'),
      delivered_status: unlessFailed('f.answer'),
      duration_ms: unlessFailed('f.ms'),
      reply: unlessFailed('real.reply'),
    },
  },
};

/** A failed delivery has an entry for its attempt and a row for its document. The sums of every minute are then stale. */
const derivedFrom = (facts) => `
  insert into audit.entries (event_key, key, weight, at, kind, account, mailbox, document, event, webhook, delivery,
    response_status, error, duration_ms, facts)
  select f.key, '3/' || f.name || '/00000/00001a', 2, f.at, 'failed', real.account, f.mailbox, f.name, f.name, real.webhook, f.name,
    f.answer, 'http_status', f.ms, '{"of":"attempt","round":0,"number":1,"detail":"","nextAttemptAt":null,"exhausted":true,"disables":null,'
      || substr(real.reply, 2)
  from real, ${facts} where f.failed;
  insert into audit.documents (id, mailbox, account, event_key, received_at, position, status, outcome, sent)
  select f.name, f.mailbox, real.account, f.key, f.at, f.n, 'export_failed', 'failed', 0 from real, ${facts} where f.failed;
  insert into audit.stale_sums (span, at, account)
  select distinct 'minute', date_trunc('minute', f.at), real.account from real, ${facts}`;

const SUMS_ARE_DUE = `select from audit.stale_sums where at + ('1 ' || span)::interval < now() - interval '1 minute' limit 1`;

async function withClient(url, work) {
  const client = new pg.Client(url);
  await client.connect();
  await work(client).finally(() => client.end());
}

async function copyRow(client, table, { where, columns }, facts) {
  const { fields } = await client.query(`select * from audit.${table} limit 0`);
  const values = fields.map(({ name }) => columns[name] ?? COMMON[name] ?? `real."${name}"`);
  const real = `(select * from audit.${table} where ${where} limit 1) real`;
  await client.query(`insert into audit.${table} select ${values.join(', ')} from ${real}, ${facts}`);
  await client.query(`vacuum analyze audit.${table}`);
}

/**
 * Copies the rows that the event `real` left in the log, as documents `doc-<from>` to `doc-<to>`, dated from `epoch` to
 * `spanMs` later. It then waits until the audit service has summed their attempts.
 */
export async function copyIntoLog(url, range) {
  const facts = factsOf(range);
  await Promise.all(
    Object.entries(TABLES).map(([table, copy]) =>
      withClient(url, (client) => copyRow(client, table, copy, facts)),
    ),
  );
  await withClient(url, async (client) => {
    await client.query(`create temporary table real as select * from audit.deliveries where event = 'real'`);
    await client.query(derivedFrom(facts));
    while ((await client.query(SUMS_ARE_DUE)).rowCount > 0) await setTimeout(500);
    await client.query('vacuum analyze audit.entries, audit.documents, audit.sums, audit.stale_sums');
  });
}
