import { type buildConnector, Client } from 'undici';

/**
 * A pool of keep-alive connections, each of which carries one request at a time. Unlike undici's pools, it tells the
 * caller whether a connection is reused, and it has no size limit at which one webhook would wait for another.
 */
export class Connections {
  private readonly idle = new Map<string, Client[]>();

  constructor(private readonly connect?: buildConnector.connector) {}

  takeIdle(origin: string): Client | undefined {
    const clients = this.idle.get(origin);
    const client = clients?.pop();
    if (clients?.length === 0) this.idle.delete(origin);
    return client;
  }

  open(origin: string): Client {
    // undici's timers are accurate only to a second and measure idle time, so `exchange` keeps its own.
    const client = new Client(origin, {
      connect: this.connect,
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: 65_536,
    });
    return client.on('disconnect', () => {
      const others = this.idle.get(origin)?.filter((other) => other !== client) ?? [];
      if (others.length > 0) this.idle.set(origin, others);
      else this.idle.delete(origin);
    });
  }

  giveBack(origin: string, client: Client, reusable: boolean): void {
    if (!reusable || !client.stats.connected) return void client.destroy();
    const clients = this.idle.get(origin);
    if (clients) clients.push(client);
    else this.idle.set(origin, [client]);
  }

  async close(): Promise<void> {
    await Promise.all([...this.idle.values()].flat().map((client) => client.destroy()));
  }
}
