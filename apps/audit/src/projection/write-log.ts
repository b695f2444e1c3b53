import type { IncomingRecord } from '@hookyard/contracts';
import type { Database } from '@hookyard/store';
import type { RegistryView } from '@hookyard/views';
import { refreshDocuments } from '../documents/refresh-documents.js';
import { removeEvents } from '../events/remove-events.js';
import { withoutErased } from '../erasure/without-erased.js';
import { withLogLock } from './log-lock.js';
import { project } from './project.js';
import { writeRows } from './write-rows.js';

export async function writeLog(
  database: Database,
  view: Pick<RegistryView, 'sync' | 'erasures'>,
  records: IncomingRecord[],
): Promise<void> {
  const projected = await project(records);
  return withLogLock(database, async (sql) => {
    // The view is synced under the lock. An erasure that comes later must then wait for this write, and purges it.
    await view.sync();
    const rows = withoutErased(projected, view.erasures);
    if (rows.events.length < projected.events.length) {
      // An erased event's bodies, deliveries and entries may have reached the log before the event did.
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
