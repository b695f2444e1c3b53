import Connection from 'kafkajs/src/network/connection.js';

/**
 * Keeps listeners from piling up on a closed socket. KafkaJS keeps the socket, and calls `unref` on it at each later
 * disconnect, which follows every failed attempt on the connection's broker. On a closed socket, Node defers `unref` with a
 * listener for a `connect` that never comes, and warns of a leak at the eleventh.
 *
 * Upstream: no issue is cited.
 * Test: test/kafka/closed-sockets.test.ts
 */
export function patchClosedSockets(): void {
  const { disconnect } = Connection.prototype;
  Connection.prototype.disconnect = function (): Promise<boolean> {
    const { socket } = this;
    if (socket?.destroyed) socket.unref = () => socket;
    return disconnect.call(this);
  };
}
