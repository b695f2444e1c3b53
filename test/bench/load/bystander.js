// A quiet account, in a process of its own. It does each of its four things ten times a second, and times them.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import { answerCalls } from './child.js';
import { now } from './clock.js';
import { listen } from './listen.js';
import { percentiles } from './percentiles.js';

const EVERY_MS = 25;
const LOST_MS = 60_000;

const expected = new Map();
let [running, isRunning, sent] = [undefined, false, 0];

const server = createServer(async (request, response) => {
  expected.get(JSON.parse(await text(request)).n)?.();
  response.end();
});

async function probe({ url, key, link }) {
  const pool = new Pool(url, { connections: 256 });
  const call = async (method, path, body) => {
    const answer = await pool.request({
      method,
      path,
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
    });
    const said = await answer.body.text();
    if (answer.statusCode >= 300)
      throw new Error(`The bystander's ${method} ${path} got ${answer.statusCode}: ${said}`);
  };
  const arrives = (path, bodyOf) => async (n) => {
    const arrived = new Promise((resolve) => expected.set(n, resolve));
    const lost = sleep(LOST_MS, undefined, { ref: false }).then(() =>
      Promise.reject(new Error('An event of the bystander was lost.')),
    );
    await call('POST', path, bodyOf(n));
    await Promise.race([arrived, lost]);
    expected.delete(n);
  };
  const event = (type) => arrives('/v1/events', (n) => ({ type, mailbox: 'invoices', data: { n } }));
  const kinds = Object.entries({
    delivery: event('plain.sent'),
    transformed: event('shaped.sent'),
    flow: arrives(new URL(link).pathname, (n) => ({ n })),
    read: () => call('GET', '/v1/deliveries?limit=5'),
  }).map(([name, act]) => ({ name, act, times: [] }));
  const start = now();
  const outcomes = [];
  // A short spell is drawn out to a second, so that each kind has some figures.
  for (let turn = 0; isRunning || turn * EVERY_MS < 1000; turn++) {
    const [due, { act, times }] = [start + turn * EVERY_MS, kinds[turn % kinds.length]];
    await sleep(due - now());
    outcomes.push(
      act(sent++).then(
        () => void times.push(now() - due),
        (error) => error,
      ),
    );
  }
  const failure = (await Promise.all(outcomes)).find(Boolean);
  await pool.close();
  if (failure) throw failure;
  return Object.fromEntries(kinds.map(({ name, times }) => [name, percentiles(times).p99Ms]));
}

answerCalls({
  listen: () => listen(server),
  start(target) {
    isRunning = true;
    running = probe(target);
    running.catch(() => undefined);
  },
  /** Gives the p99 of each kind since `start`. */
  stop() {
    isRunning = false;
    return running;
  },
});
