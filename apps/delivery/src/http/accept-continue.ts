import type { Socket } from 'node:net';

interface Parser {
  onHeadersComplete: (this: Parser, status: number, ...rest: unknown[]) => number;
}

const CONTINUE = 100;
const PROCESSING = 102;

/**
 * Some servers send "100 Continue" unasked, and HTTP says to skip it. undici drops the connection, so such an endpoint
 * would get every retry of a request that it had handled. This has the socket's parser take it for a 102, and go on.
 */
export function acceptContinue(socket: Socket): void {
  // The parser is there by the time that a reply is, and this listener runs before undici's.
  socket.prependOnceListener('readable', () => {
    const key = Object.getOwnPropertySymbols(socket).find(({ description }) => description === 'parser');
    const parser = key && (socket as unknown as Record<symbol, Parser | null>)[key];
    if (!parser) return;
    const original = parser.onHeadersComplete;
    parser.onHeadersComplete = (status, ...rest) =>
      original.call(parser, status === CONTINUE ? PROCESSING : status, ...rest);
  });
}
