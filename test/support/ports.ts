import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { eventually } from '@hookyard/testing';

/** For a server that must be told its port. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function listening(port) {
  return eventually(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
  });
}
