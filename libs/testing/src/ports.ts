import { once } from 'node:events';
import { randomInt } from 'node:crypto';
import { connect, createServer } from 'node:net';
import { eventually } from './eventually.js';

const given = new Set<number>();

/** For a server that must be told its port. It lies below the ports of outgoing connections, so it stays free through a restart. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 20_000);
    if (given.has(port)) continue;
    given.add(port);
    const server = createServer().listen(port, '127.0.0.1');
    const listens = await once(server, 'listening').then(Boolean, () => false);
    if (!listens) continue;
    await once(server.close(), 'close');
    return port;
  }
}

/** Resolves once something takes connections on this loopback port. */
export function listening(port: number): Promise<void> {
  return eventually(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
  });
}
