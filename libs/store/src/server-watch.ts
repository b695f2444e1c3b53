import { EventEmitter } from 'node:events';
import { Outage } from '@hookyard/contracts';
import type pg from 'pg';

/** What a connection found when it was made. */
interface Session {
  /** The same for two connections only if the server has run without a break between them. */
  server: string;
  readOnly: boolean;
  /** The id of its server process. The driver has one too, but a pooler makes that one up. */
  backend: number;
}

const ASK_SESSION = `
  select concat(extract(epoch from pg_postmaster_start_time()), '/', oid) as server, pg_backend_pid() as backend,
    current_setting('transaction_read_only') = 'on' as "readOnly"
  from pg_database where datname = current_database()`;

export function takesNoWrites(): Outage {
  return new Outage('Postgres', new Error('it takes no writes, as a standby or a demoted primary does'));
}

interface Events {
  /** The database may lack what it had, as when a new connection reaches another server, or the same after a restart. */
  doubted: [];
  /** The pool may be used again. What the process remembers of its tables can be wrong now. */
  resumed: [];
}

/**
 * Knows which server each of a pool's connections leads to. After a failover, the address leads to a server that may have
 * lagged. No statement runs there until the pool's owner has checked it and called `accept`.
 */
export class ServerWatch extends EventEmitter<Events> {
  private readonly sessions = new WeakMap<pg.ClientBase, Session & { generation: number }>();
  private latest: string | undefined;
  private accepted: string | undefined;
  private generation = 0;

  /** The server that the latest writable connection has reached. */
  get current(): string | undefined {
    return this.latest;
  }

  get isAccepted(): boolean {
    return this.latest === this.accepted;
  }

  async connected(client: pg.ClientBase): Promise<void> {
    const [session] = (await client.query<Session>(ASK_SESSION)).rows as [Session];
    if (this.latest === undefined) this.latest = this.accepted = session.server;
    const isNew = !session.readOnly && session.server !== this.latest;
    if (isNew) this.leaveConnections();
    this.sessions.set(client, { ...session, generation: this.generation });
    if (!isNew) return;
    this.latest = session.server;
    this.doubt();
  }

  /** Closes the pool until the next `accept`. */
  doubt(): void {
    this.accepted = undefined;
    this.emit('doubted');
  }

  accept(server: string | undefined): void {
    if (server !== this.latest || this.isAccepted) return;
    this.accepted = server;
    this.emit('resumed');
  }

  /** Gives up every open connection. Once a server has refused a write, the address may lead to another. */
  leaveConnections(): void {
    this.generation++;
  }

  /** Throws unless a statement may run on this connection now. */
  admit(client: pg.ClientBase): void {
    const session = this.sessions.get(client);
    if (session?.server === this.latest && this.isAccepted) return;
    if (session?.readOnly) throw takesNoWrites();
    throw new Outage('Postgres', new Error('it has restarted or been replaced, and is being checked'));
  }

  /** Whether the connection was made before the latest sign that the address may lead elsewhere. */
  isOutdated(client: pg.ClientBase): boolean {
    return this.sessions.get(client)?.generation !== this.generation;
  }

  /** Whether the connection may go back to the pool. One that began read-only would stay so after the server has healed. */
  isReusable(client: pg.ClientBase): boolean {
    return this.sessions.get(client)?.readOnly === false && !this.isOutdated(client);
  }

  backendOf(client: pg.ClientBase): number {
    return this.sessions.get(client)?.backend ?? 0;
  }
}
