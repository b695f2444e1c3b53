// The floor: it accepts and forwards. It parses no JSON, signs nothing and stores nothing.
import { createServer } from 'node:http';
import { Pool } from 'undici';
import { answerCalls } from '../load/child.js';
import { listen } from '../load/listen.js';

/** As many as Hookyard allows a webhook. */
const CONNECTIONS = 32;
const NEWLINE = 10;
const headers = { 'content-type': 'application/json' };
const ignore = () => undefined;
/** What fails is lost, and the run says so. */
const handler = { onConnect: ignore, onHeaders: ignore, onData: ignore, onComplete: ignore, onError: ignore };

const routes = new Map();

const server = createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    response.writeHead(202).end();
    const lines = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    for (let start = 0, end; start < lines.length; start = end + 1) {
      end = lines.indexOf(NEWLINE, start);
      if (end < 0) end = lines.length;
      const body = lines.subarray(start, end);
      for (const { pool, path } of routes.get(request.url))
        pool.dispatch({ method: 'POST', path, headers, body }, handler);
    }
  });
});

function webhookAt(url) {
  const { origin, pathname } = new URL(url);
  return { pool: new Pool(origin, { connections: CONNECTIONS }), path: pathname };
}

answerCalls({
  start: () => listen(server),
  addRoutes: (lists) =>
    lists.map((urls) => {
      const path = `/${routes.size}`;
      routes.set(path, urls.map(webhookAt));
      return path;
    }),
});
