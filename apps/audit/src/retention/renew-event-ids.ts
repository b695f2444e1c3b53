import type { Bus } from '@hookyard/bus';
import { renderRequested } from '@hookyard/contracts';
import { type Listing, listPage, type Sql, Where } from '@hookyard/store';

const KEYS_PER_RECORD = 1000;

export const oldestEvents: Listing = {
  columns: 'key as event_key',
  from: 'audit.events',
  order: [
    ['accepted_at', 'timestamptz'],
    ['key', 'uuid'],
  ],
  direction: 'asc',
};

/**
 * Tells the renderer to keep the ids of the events from before a time that the log still has, such as those whose
 * deliveries were held up. Otherwise it would take such an id for a new event, which the delivery queue and the log would
 * both drop in silence as one that they have. Yields after each record.
 */
export async function* renewEventIds(sql: Sql, bus: Bus, before: string): AsyncGenerator<void> {
  let cursor: string | undefined;
  do {
    const where = new Where().between('accepted_at', { to: before });
    const { items, next } = await listPage<{ eventKey: string }>(sql, oldestEvents, where, {
      limit: KEYS_PER_RECORD,
      cursor,
    });
    if (items.length === 0) return;
    await bus.publish([
      renderRequested.encode({ do: 'renew', eventKeys: items.map(({ eventKey }) => eventKey) }),
    ]);
    yield;
    cursor = next ?? undefined;
  } while (cursor);
}
