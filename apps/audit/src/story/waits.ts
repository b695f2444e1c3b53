import { WAIT_KEYS } from '../projection/entry-keys.js';

/** A query of the entries that say that an event, given SQL for its key, still waits to be rendered for a webhook. */
export function waitsOf(eventKey: string): string {
  return `select webhook from (
      select webhook, kind from audit.entries w where w.event_key = ${eventKey} and w.key ${WAIT_KEYS} order by w.key offset 0
    ) waits where kind = 'waiting'`;
}
