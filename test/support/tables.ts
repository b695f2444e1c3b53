import { TestFlow } from '@hookyard/testing';
import { query } from './postgres.js';

export const APPEND = { type: 'table', table: 't', mode: 'append' };

/** Makes the table `t` with one hook, and adds rows `{n, text}` from 1 to `last` straight in Postgres. */
export async function fillTable({ installation, tenant }, last, textLength) {
  const flow = await TestFlow.create(tenant.api, [APPEND]);
  await flow.post('{"n":0,"text":"x"}');
  await flow.runs('succeeded');
  await query(
    installation,
    `insert into flows.rows (owner, added_by, hook, cells)
     select seq, 0, 0, format('{"n":%s,"text":"%s"}', n, repeat('x', $3)) from flows.tables, generate_series(1, $2::int) as n
     where account = $1 order by n`,
    [tenant.id, last, textLength],
  );
}

/** A table's export, as the bytes that a user would save. */
export async function exportOf({ installation, tenant }, query = 'format=ndjson', table = 't') {
  const response = await fetch(`${installation.urlOf('flows')}/v1/tables/${table}/export?${query}`, {
    headers: { authorization: `Bearer ${tenant.api.key}` },
  });
  return Buffer.from(await response.arrayBuffer()).toString();
}

/** Its rows as JSON text, so that their spelling shows. */
export async function rowsOf(at, table = 't') {
  return (await exportOf(at, 'format=ndjson', table)).split('\n').slice(0, -1);
}
