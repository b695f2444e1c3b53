// Times pages of a log of a million documents. docs/performance.md has the method.
import { ok } from 'node:assert';
import { Installation, Receiver } from '@hookyard/testing';
import pg from 'pg';
import { now } from './payload.js';

const DOCUMENTS = 1_000_000;
const DEEP_PAGE = 1000;

/** One in 5,000 failed with a 503, as many got a 204, and as many are in a quiet mailbox. */
const FACTS = `(
  select n, md5(n::text)::uuid as key, 'doc-' || n as name, now() - n * interval '1 second' as at, n % 5000 = 1 as failed,
    case n % 5000 when 1 then 503 when 2 then 204 else 200 end as answer,
    case n % 5000 when 3 then 'quiet' else 'invoices' end as mailbox
  from generate_series(${DOCUMENTS}, 1, -1) as n
) f`;

/** Each copies the rows that one real event left. */
const COPIES = [
  `insert into audit.events (key, account, mailbox, type, id, document, standing, occurred_at, accepted_at, position, data)
   select f.key, account, f.mailbox, type, name, name, standing, f.at, f.at, n, data from audit.events, ${FACTS}`,
  `insert into audit.documents (id, mailbox, account, event_key, received_at, position, status, sent)
   select name, f.mailbox, account, f.key, f.at, n, case when failed then 'export_failed' else status end, (not failed)::int
   from audit.documents, ${FACTS}`,
  `insert into audit.deliveries (id, round, account, mailbox, document, event, event_key, event_type, position, webhook, label,
     trigger, created_at, rank, status, response_status, changed_at)
   select name, round, account, f.mailbox, name, name, f.key, event_type, n, webhook, label,
     trigger, f.at, rank, case when failed then 'failed' else status end, answer, f.at from audit.deliveries, ${FACTS}`,
  `insert into audit.entries (event_key, key, weight, at, kind, account, mailbox, document, event, webhook, delivery, response_status, facts)
   select f.key, e.key, weight, f.at, case when failed then 'failed' else kind end, account, f.mailbox, name, name, webhook, name, answer, facts
   from audit.entries e, ${FACTS} where kind = 'delivered'`,
];

async function fill(url) {
  await Promise.all(
    COPIES.map(async (copy) => {
      const client = new pg.Client(url);
      await client.connect();
      await client.query(copy);
      await client.query(`analyze ${/audit\.\w+/.exec(copy)[0]}`);
      await client.end();
    }),
  );
}

/** The first page, and the 1,000th or the last. Each is the best of three calls. */
async function timePages(api, path) {
  const read = (cursor) => api.get(cursor ? `${path}&cursor=${cursor}` : path);
  const time = async (cursor) => {
    let best = Infinity;
    for (let call = 0; call < 3; call++) {
      const start = now();
      ok((await read(cursor)).items.length > 0, `${path} found nothing.`);
      best = Math.min(best, now() - start);
    }
    return Math.round(best);
  };
  let [page, cursor] = [1, undefined];
  for (; page < DEEP_PAGE; page++) {
    const { next } = await read(cursor);
    if (!next) break;
    cursor = next;
  }
  return { 'first ms': await time(), page, 'that page ms': await time(cursor) };
}

const installation = await Installation.create({}, console.log);
const receiver = await Receiver.start();
process.on('SIGINT', () => installation.destroy().finally(() => process.exit(130)));
try {
  await installation.serve();
  const tenant = await installation.tenant();
  const { id } = await tenant.webhook(receiver.url);
  await tenant.send('real');
  await tenant.deliveries('succeeded', 1);
  await tenant.document('real');
  await fill(installation.env.DATABASE_URL);
  const filters = {
    documents: ['', 'mailbox=quiet', 'status=export_failed', 'sent=false'],
    deliveries: [
      `webhook=${id}`,
      'mailbox=quiet',
      'status=failed',
      'document=doc-999999',
      'event=doc-999999',
    ],
    log: [
      '',
      'mailbox=quiet',
      'kind=failed',
      'responseStatus=5xx',
      'responseStatus=204',
      'document=doc-999999',
    ],
  };
  const results = {};
  for (const [list, queries] of Object.entries(filters))
    for (const query of queries)
      results[`${list}?${query}`] = await timePages(tenant.api, `/v1/${list}?${query}`);
  console.table(results);
} finally {
  await receiver.close();
  await installation.destroy();
}
