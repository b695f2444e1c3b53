import { Outage } from '@hookyard/contracts';
import type { Sql } from './sql.js';

/** Other clients of the pooler can make one round look right by chance. */
const ROUNDS = 5;

async function backendOf(sql: Sql): Promise<number | undefined> {
  return (await sql.query<{ pid: number }>('select pg_backend_pid() as pid'))[0]?.pid;
}

/**
 * Throws unless each of two connections keeps a server process to itself. Settings, prepared statements and the sign that
 * a process is alive all belong to a session, so a pooler that shares sessions would make them go wrong in silence.
 */
export async function checkOwnSessions(one: Sql, other: Sql): Promise<void> {
  const [own, others] = [new Set<unknown>(), new Set<unknown>()];
  for (let round = 0; round < ROUNDS; round++) {
    own.add(await backendOf(one)).add(await backendOf(one));
    others.add(await backendOf(other));
  }
  if (own.size === 1 && others.size === 1 && !others.has([...own][0])) return;
  throw new Outage('Postgres', new Error('a pooler shares its sessions between connections'));
}
