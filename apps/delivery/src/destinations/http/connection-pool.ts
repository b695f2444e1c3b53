import { buildConnector } from 'undici';
import { Connection } from './connection.js';

/**
 * A pool of keep-alive connections, each of which carries one request at a time. Unlike undici's pools, it tells the
 * caller whether a connection is reused, and it has no size limit at which one webhook would wait for another.
 */
export class ConnectionPool {
  private readonly idle = new Map<string, Connection[]>();

  constructor(private readonly connect = buildConnector({})) {}

  takeIdle(origin: string): Connection | undefined {
    const connections = this.idle.get(origin);
    const connection = connections?.pop();
    if (connections?.length === 0) this.idle.delete(origin);
    return connection;
  }

  open(origin: string): Connection {
    const connection = new Connection(origin, this.connect);
    connection.client.on('disconnect', () => {
      const others = this.idle.get(origin)?.filter((other) => other !== connection) ?? [];
      if (others.length > 0) this.idle.set(origin, others);
      else this.idle.delete(origin);
    });
    return connection;
  }

  release(origin: string, connection: Connection, reusable: boolean): void {
    if (!reusable || !connection.client.stats.connected) return void connection.client.destroy();
    const connections = this.idle.get(origin);
    if (connections) connections.push(connection);
    else this.idle.set(origin, [connection]);
  }

  async close(): Promise<void> {
    await Promise.all([...this.idle.values()].flat().map(({ client }) => client.destroy()));
  }
}
