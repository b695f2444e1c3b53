import { digestOf } from '@hookyard/contracts';
import { Rowset, type Sql } from '@hookyard/store';
import type { AcceptedEvent } from './accepted-event.js';

export interface Claim {
  key: string;
  place: string;
  document: string | null;
  digest: string;
}

const claims = new Rowset<Claim>({ key: 'uuid', place: 'text', document: 'text', digest: 'uuid' });

// The update changes nothing. It makes the statement return a standing claim, even one committed a moment ago.
const CLAIM = `
  insert into renderer.claims as c (${claims.names})
  select distinct on (key) ${claims.names} from ${claims.table} order by key, n
  on conflict (key) do update set place = c.place
  returning ${claims.names}`;

export function claimOf({ event, place, data }: AcceptedEvent): Claim {
  return { key: event.key, place, document: event.document, digest: digestOf(data?.bytes ?? '') };
}

/** Gives each event id to the first record that has it, and returns the claims that stand. */
export async function claim(sql: Sql, wanted: Claim[]): Promise<Map<string, Claim>> {
  const standing = wanted.length > 0 ? await sql.query<Claim>(CLAIM, claims.parameters(wanted)) : [];
  return new Map(standing.map((row) => [row.key, row]));
}
