import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { sign } from '@hookyard/endpoint';

const SHOWN_BYTES = 200;

/** An endpoint that checks signatures as a customer's would, and prints what it gets. Resolves to its origin. */
export async function startReceiver(secret: string): Promise<string> {
  const server = createServer((request, response) => {
    const {
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': signatures,
    } = request.headers;
    buffer(request).then(
      (body) => {
        const valid = String(signatures)
          .split(' ')
          .includes(sign(secret, String(id), Number(timestamp), body));
        const shown =
          body.toString('utf8', 0, SHOWN_BYTES).replace(/[\s\p{Cc}]+/gu, ' ') +
          (body.length > SHOWN_BYTES ? '…' : '');
        if (valid) console.log(`The sample receiver got a webhook with a valid signature: ${shown}`);
        response.writeHead(valid ? 200 : 401).end(valid ? 'Thank you.' : 'The signature is not valid.');
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
