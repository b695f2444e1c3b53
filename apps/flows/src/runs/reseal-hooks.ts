import type { Vault } from '@hookyard/platform';
import { byKey, pageRangesOf, prepared, Rowset, type Sql } from '@hookyard/store';

const resealed = new Rowset<{ id: string; sealed: string }>({ id: 'text', sealed: 'text' });

const RESEAL = prepared(`
  update flows.runs h set sealed = r.sealed from ${resealed.table} where ${byKey({ 'h.id': 'r.id' })}`);

/** Moves stored hooks' headers and queries to the current encryption key. */
export async function resealHooks(sql: Sql, vault: Vault): Promise<void> {
  // An update can move a run to a part of the table that has been scanned already, so scan until a whole pass finds nothing.
  for (let found = true; found;) {
    found = false;
    for await (const range of pageRangesOf(sql, 'flows.runs')) {
      const rows = await sql.query<{ id: string; flow: string; sealed: string }>(
        `select id, flow, sealed from flows.runs where ${range} and split_part(sealed, '.', 1) = any ($1)`,
        [vault.otherKeyIds],
      );
      if (rows.length === 0) continue;
      found = true;
      await sql.query(
        RESEAL,
        resealed.parameters(
          rows.map(({ id, flow, sealed }) => ({ id, sealed: vault.reseal({ id: flow, sealed }) })),
        ),
      );
    }
  }
}
