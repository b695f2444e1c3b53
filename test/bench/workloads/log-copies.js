import pg from 'pg';

/** One in 5,000 failed with a 503, as many got a 204, and as many are in a quiet mailbox. Higher numbers are newer. */
const FACTS = `(
  select n, md5(n::text)::uuid as key, 'doc-' || n as name, $3::timestamptz + n * interval '100 ms' as at, n % 5000 = 1 as failed,
    case n % 5000 when 1 then 503 when 2 then 204 else 200 end as answer,
    case n % 5000 when 3 then 'quiet' else 'invoices' end as mailbox
  from generate_series($1::int, $2::int) as n
) f`;

const COMMON = {
  event_key: 'f.key',
  mailbox: 'f.mailbox',
  document: 'f.name',
  event: 'f.name',
  position: 'f.n',
};
const failedOr = (column, value) => `case when f.failed then '${value}' else real.${column} end`;

/** For each table, which row the real event left, and the columns in which its copies differ from it. */
const TABLES = {
  events: {
    where: `id = 'real'`,
    columns: { key: 'f.key', id: 'f.name', occurred_at: 'f.at', accepted_at: 'f.at' },
  },
  documents: {
    where: `id = 'real'`,
    columns: {
      id: 'f.name',
      received_at: 'f.at',
      status: failedOr('status', 'export_failed'),
      sent: '(not f.failed)::int',
    },
  },
  deliveries: {
    where: `event = 'real'`,
    columns: {
      id: 'f.name',
      created_at: 'f.at',
      changed_at: 'f.at',
      status: failedOr('status', 'failed'),
      response_status: 'f.answer',
    },
  },
  entries: {
    where: `event = 'real' and kind = 'delivered'`,
    columns: {
      at: 'f.at',
      kind: failedOr('kind', 'failed'),
      delivery: 'f.name',
      response_status: 'f.answer',
    },
  },
};

async function copyRow(url, [table, { where, columns }], range) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    const { fields } = await client.query(`select * from audit.${table} limit 0`);
    const values = fields.map(({ name }) => columns[name] ?? COMMON[name] ?? `real."${name}"`);
    const real = `(select * from audit.${table} where ${where} limit 1) real`;
    await client.query(
      `insert into audit.${table} select ${values.join(', ')} from ${real}, ${FACTS}`,
      range,
    );
    await client.query(`vacuum analyze audit.${table}`);
  } finally {
    await client.end();
  }
}

/** Copies the rows that the event `real` left in the log, as documents `doc-<from>` to `doc-<to>`, dated after `epoch`. */
export async function copyIntoLog(url, { from, to, epoch }) {
  await Promise.all(Object.entries(TABLES).map((table) => copyRow(url, table, [from, to, epoch])));
}
