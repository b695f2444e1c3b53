import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Passes connections on to a loopback port, until it is cut. */
export async function startRelay(port) {
  const sockets = new Set();
  let open = true;
  const server = createServer((near) => {
    if (!open) return near.destroy();
    const far = connect(port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on('error', () => {})
        .on('close', () => (sockets.delete(from), to.destroy()))
        .pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    port: server.address().port,
    cut() {
      open = false;
      sockets.forEach((socket) => socket.destroy());
    },
    mend() {
      open = true;
    },
  };
}
