import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Passes connections on to a loopback port, until it is cut or stalled. */
export class Relay {
  port = 0;
  private state: 'open' | 'cut' | 'stalled' = 'open';
  private readonly pairs = new Map<Socket, Socket>();

  /** New connections go to `target`. Changing it leaves the open ones as they are, as a change in DNS does. */
  private constructor(public target: number) {}

  static async start(target: number): Promise<Relay> {
    const relay = new Relay(target);
    const server = createServer({ noDelay: true }, (near) => relay.join(near));
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    relay.port = (server.address() as AddressInfo).port;
    return relay;
  }

  /** Closes every connection, and each new one. */
  cut(): void {
    this.state = 'cut';
    for (const socket of this.pairs.keys()) socket.destroy();
  }

  /** Keeps connections open and passes nothing on. What was sent meanwhile arrives late. */
  stall(): void {
    this.state = 'stalled';
    for (const [from, to] of this.pairs) from.unpipe(to).pause();
  }

  mend(): void {
    if (this.state === 'stalled') for (const [from, to] of this.pairs) from.pipe(to);
    this.state = 'open';
  }

  private join(near: Socket): void {
    if (this.state === 'cut') return void near.destroy();
    const far = connect({ port: this.target, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      this.pairs.set(from, to);
      from
        .unref()
        .on('error', () => undefined)
        .on('close', () => {
          this.pairs.delete(from);
          to.destroy();
        });
      if (this.state === 'open') from.pipe(to);
    }
  }
}
