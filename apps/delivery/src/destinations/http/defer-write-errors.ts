import type { Socket } from 'node:net';

type Done = (error?: Error | null) => void;

/** The second `setImmediate` runs after the event loop has polled its sockets once more. */
function deferring(done: Done): Done {
  return (error) => (error ? void setImmediate(() => setImmediate(done, error)) : done());
}

/**
 * An endpoint may answer and close its connection before it has read all of a large request. The write then fails, and
 * Node would destroy the socket with the reply unread. This holds a write's error back until the reply has been read.
 */
export function deferWriteErrors(socket: Socket): void {
  const [write, writev] = [socket._write.bind(socket), socket._writev?.bind(socket)];
  socket._write = (chunk, encoding, done) => write(chunk, encoding, deferring(done));
  if (writev) socket._writev = (chunks, done) => writev(chunks, deferring(done));
}
