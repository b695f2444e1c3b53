import type { Socket } from 'node:net';
import { type buildConnector, Client } from 'undici';
import { deferWriteErrors } from './defer-write-errors.js';
import { MAX_HEAD_BYTES } from './reply-reader.js';

/** Takes a chunk of a reply. To end the interception, it returns the bytes that undici is to read first. */
type Interceptor = (chunk: Buffer) => Buffer | undefined;

/** One keep-alive connection, whose incoming bytes can be read before undici's parser gets them. */
export class Connection {
  readonly client: Client;
  private interceptor: Interceptor | undefined;

  constructor(origin: string, connect: buildConnector.connector) {
    this.client = new Client(origin, {
      connect: (options, callback) =>
        connect(options, (...result) => {
          const [, socket] = result;
          if (socket) {
            deferWriteErrors(socket);
            // undici adds its own listener in the callback, so this one runs first.
            socket.on('readable', () => this.readAhead(socket));
          }
          callback(...result);
        }),
      // undici's timers are accurate only to a second and measure idle time, so `exchange` keeps its own.
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: MAX_HEAD_BYTES,
    });
  }

  /** Diverts all that arrives from now on to the interceptor. */
  intercept(interceptor: Interceptor): void {
    this.interceptor = interceptor;
  }

  private readAhead(socket: Socket): void {
    while (this.interceptor) {
      const chunk = socket.read() as Buffer | null;
      if (chunk === null) return;
      const handedBack = this.interceptor(chunk);
      if (!handedBack) continue;
      this.interceptor = undefined;
      socket.unshift(handedBack);
    }
  }
}
