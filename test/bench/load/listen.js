import { once } from 'node:events';

/** Listens on a free port of loopback, and gives the URL. */
export async function listen(server) {
  // Hanging requests and idle connections are the client's to end.
  Object.assign(server, { keepAliveTimeout: 3_600_000, requestTimeout: 0, headersTimeout: 0 });
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 8192 }), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
