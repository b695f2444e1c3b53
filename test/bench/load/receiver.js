// The endpoints, in a process of their own. `/<delay>/<webhook>` answers after that many milliseconds, or `never`.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Arrivals } from './arrivals.js';
import { answerCalls } from './child.js';
import { now } from './clock.js';
import { listen } from './listen.js';
import { percentiles } from './percentiles.js';

const NEWS_MS = 20;
const STALLED_MS = 30_000;
const SIGNATURES = ['webhook-signature', 'x-outpost-signature', 'svix-signature'];

let arrivals;
let hanging = 0;
let reporter;

const server = createServer((request, response) => {
  const [, delay, webhook] = request.url.split('/');
  if (delay === 'never') {
    hanging++;
    response.on('close', () => hanging--);
    return request.resume();
  }
  let body = '';
  request.on('data', (chunk) => (body += chunk.latin1Slice()));
  request.on('end', () => {
    const at = now();
    if (delay === '0') response.end();
    else setTimeout(() => response.end(), Number(delay));
    const signed = SIGNATURES.some((name) => name in request.headers);
    // An array is cut where each body starts, so that its members are compared byte for byte too.
    const bodies = 'hookyard-batch-size' in request.headers ? body.slice(1, -1).split(/,(?=\{"n":)/) : [body];
    for (const each of bodies) arrivals?.note({ webhook: Number(webhook), body: each, signed, at });
  });
});

answerCalls({
  listen: () => listen(server),
  hanging: () => hanging,

  /** Starts a run, and gives the number of deliveries that each event makes. */
  expect(plan) {
    arrivals = new Arrivals(plan);
    clearInterval(reporter);
    reporter = setInterval(() => process.send({ news: arrivals.count }), NEWS_MS);
    return arrivals.perEvent;
  },

  /** Resolves once this many have come, or nothing has for a long time. */
  async drain(total) {
    clearInterval(reporter);
    for (let count = -1, movedAt; arrivals.count < total; await sleep(5)) {
      if (arrivals.count > count) [count, movedAt] = [arrivals.count, now()];
      else if (now() - movedAt > STALLED_MS) break;
    }
    return arrivals.count === total;
  },

  verdict(due) {
    const { faults, latencies, lastAt } = arrivals.verdict(due);
    return { faults, lastAt, ...percentiles(latencies) };
  },
});
