// What a Node team would write instead: Fastify takes events, Graphile Worker queues them, and undici sends them.
// Webhooks are held in memory, and a request is answered once its jobs are committed.
import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import Fastify from 'fastify';
import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import pg from 'pg';
import { Agent, request } from 'undici';
import { answerCalls } from '../load/child.js';

/** The batching that Graphile Worker's performance page advises. Jobs mostly wait, so many run at once. */
const WORKER = {
  concurrentJobs: 256,
  localQueue: { size: 500 },
  completeJobBatchDelay: 0,
  failJobBatchDelay: 0,
};
const POOL_SIZE = 16;
const TIMEOUT_MS = 30_000;

const ATTEMPTS = `
  create table attempts (
    id bigint generated always as identity primary key, delivery uuid not null, webhook int not null,
    at timestamptz not null default now(), status int, duration_ms int not null, body text not null, reply text not null
  );
  create index on attempts (webhook, at)`;
const LOG_ATTEMPT = {
  name: 'log-attempt',
  text: 'insert into attempts (delivery, webhook, status, duration_ms, body, reply) values ($1, $2, $3, $4, $5, $6)',
};

const webhooks = [];
const routes = [];
const dispatcher = new Agent({ headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS });
const logger = new Logger(() => (level, message) => level === 'error' && console.error(message));

async function send({ url, secret }, id, body) {
  const timestamp = Math.floor(Date.now() / 1000);
  const signature = createHmac('sha256', secret).update(`${id}.${timestamp}.`).update(body).digest('base64');
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(timestamp),
    'webhook-signature': `v1,${signature}`,
  };
  try {
    const response = await request(url, { dispatcher, method: 'POST', headers, body });
    return { status: response.statusCode, reply: await response.body.text() };
  } catch (error) {
    return { status: null, reply: error.message };
  }
}

async function deliver(log, { id, webhook, body }) {
  const start = Date.now();
  const { status, reply } = await send(webhooks[webhook], id, body);
  await log.query({ ...LOG_ATTEMPT, values: [id, webhook, status, Date.now() - start, body, reply] });
  if (!(status >= 200 && status < 300)) throw new Error(`The attempt failed: ${status ?? reply}`);
}

function poolOn(connectionString) {
  const report = (error) => console.error(error.message);
  return new pg.Pool({ connectionString, max: POOL_SIZE, idleTimeoutMillis: 0 })
    .on('error', report)
    .on('connect', (client) => client.on('error', report));
}

async function start(databaseUrl) {
  // Apart, so that fetching jobs never queues behind the intake or the log.
  const [intake, worker, log] = [poolOn(databaseUrl), poolOn(databaseUrl), poolOn(databaseUrl)];
  await log.query(ATTEMPTS);
  await run({
    pgPool: worker,
    logger,
    noHandleSignals: true,
    taskList: { deliver: (job) => deliver(log, job) },
    preset: { worker: WORKER },
  });
  const queue = await makeWorkerUtils({ pgPool: intake, logger });

  const app = Fastify({ bodyLimit: 16 * 2 ** 20 });
  app.addContentTypeParser('application/x-ndjson', { parseAs: 'string' }, (_, text, done) =>
    done(null, text),
  );
  app.post('/:route', async ({ params, body: lines }, reply) => {
    const jobs = lines.split('\n').flatMap((body) => {
      // It is checked, and then kept as text, so that its bytes survive.
      JSON.parse(body);
      return routes[params.route].map((webhook) => ({
        identifier: 'deliver',
        payload: { id: randomUUID(), webhook, body },
      }));
    });
    await queue.addJobs(jobs);
    return reply.code(202).send();
  });
  return app.listen({ host: '127.0.0.1', port: 0 });
}

const addWebhook = (url) => webhooks.push({ url, secret: randomBytes(32) }) - 1;

answerCalls({
  start,
  addRoutes: (lists) => lists.map((urls) => `/${routes.push(urls.map(addWebhook)) - 1}`),
});
