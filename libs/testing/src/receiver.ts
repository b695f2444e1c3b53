import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { eventually } from './eventually.js';

export interface Received {
  at: number;
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  body: string;
}

/** Answers a request. `count` includes it. Returning a number answers with that status. */
export type Respond = (response: ServerResponse, request: Received, count: number) => unknown;

const open = new Set<Receiver>();

/** A real HTTP server on loopback that keeps what it gets. */
export class Receiver {
  readonly requests: Received[] = [];
  url = '';
  private readonly server: Server;

  private constructor(
    public respond: Respond,
    tls: ServerOptions | undefined,
  ) {
    this.server = tls ? createSecureServer(tls) : createServer();
    this.server.on('request', (request, response) => {
      const { method = '', url: path = '', headers } = request;
      const answer = async (bytes: Buffer): Promise<void> => {
        const received = { at: Date.now(), method, path, headers, bytes, body: bytes.toString() };
        const status = await this.respond(response, received, this.requests.push(received));
        if (typeof status === 'number') response.writeHead(status).end();
      };
      buffer(request).then(answer, () => response.destroy());
    });
  }

  static async start(
    respond: Respond = () => 200,
    { port = 0, tls }: { port?: number; tls?: ServerOptions } = {},
  ): Promise<Receiver> {
    const receiver = new Receiver(respond, tls);
    await once(receiver.server.listen({ port, host: '127.0.0.1', backlog: 2048 }), 'listening');
    receiver.url = `${tls ? 'https' : 'http'}://127.0.0.1:${(receiver.server.address() as AddressInfo).port}`;
    open.add(receiver);
    return receiver;
  }

  static async closeAll(): Promise<void> {
    await Promise.all([...open].map((receiver) => receiver.close()));
  }

  get port(): number {
    return Number(new URL(this.url).port);
  }

  get bodies(): string[] {
    return this.requests.map(({ body }) => body);
  }

  /** Each request's `webhook-id`. */
  get ids(): unknown[] {
    return this.requests.map(({ headers }) => headers['webhook-id']);
  }

  /** All its requests, once there are at least this many. */
  received(count = 1, deadlineMs?: number): Promise<Received[]> {
    return eventually(() => {
      if (this.requests.length < count)
        throw new Error(`Only ${this.requests.length} of ${count} requests came.`);
      return this.requests;
    }, deadlineMs);
  }

  async close(): Promise<void> {
    open.delete(this);
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }
}
