import type { IncomingRecord } from '@hookyard/contracts';
import type { Database } from '@hookyard/store';
import type { RegistryView } from '@hookyard/views';
import { refreshDocuments } from '../documents/refresh-documents.js';
import { removeEvents } from '../forgetting/remove-events.js';
import { withoutErased } from '../forgetting/without-erased.js';
import { inTurn } from './in-turn.js';
import { project } from './project.js';
import { writeRows } from './write-rows.js';

export async function writeLog(
  database: Database,
  view: Pick<RegistryView, 'sync' | 'erasures'>,
  records: IncomingRecord[],
): Promise<void> {
  const projected = await project(records);
  return inTurn(database, async (sql) => {
    // Inside the turn: an erasure that this has not heard of is then purged only after it.
    await view.sync();
    const rows = withoutErased(projected, view.erasures);
    if (rows.events.length < projected.events.length) {
      // What reached the log ahead of an erased event goes with it.
      const kept = new Set(rows.events.map(({ key }) => key));
      await removeEvents(
        sql,
        projected.events.map(({ key }) => key).filter((key) => !kept.has(key)),
      );
    }
    await writeRows(sql, rows);
    await refreshDocuments(sql, [...rows.events, ...rows.deliveries]);
  });
}
