import { readdirSync, readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { eventRecord, readEvent } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { ExactJson, Hookyard, kafkaRecord, stringifyExact, verify } from '@hookyard/sdk';
import { Receiver } from '@hookyard/testing';
import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';

import { readExact } from '../../libs/sdk/src/client/read-exact.js';

afterEach(() => Receiver.closeAll());

const problem =
  (status, code, headers = {}) =>
  (response) =>
    void response.writeHead(status, headers).end(JSON.stringify({ code, detail: code }));
const ok = (response) => void response.end('{"id":"x"}');
const cut = (response) => void response.destroy();
const hang = () => undefined;
const event = { type: 'order.paid', mailbox: 'shop', data: 1 };

/** A server that gives these answers in turn, and then the last one for good. */
async function scripted(answers, options = {}) {
  const server = await Receiver.start((response, _, count) =>
    (answers[count - 1] ?? answers.at(-1))(response),
  );
  return {
    server,
    api: new Hookyard({ url: `${server.url}/base/`, key: ' hk_secret\n', retries: 1, ...options }),
  };
}

describe('retries', () => {
  const path = { id: 'x' };
  const keysOf = ({ requests }) => requests.map(({ headers }) => headers['idempotency-key']);
  test.each([
    ['a read', false, (api) => api.get('/v1/webhooks/{id}', { path })],
    ['a change', false, (api) => api.patch('/v1/webhooks/{id}', { path, body: {} })],
    ['a comparison', true, (api) => api.post('/v1/webhooks/{id}/differences', { path, body: {} })],
    ['send', true, (api) => api.send(event)],
    ['an event with an id', true, (api) => api.post('/v1/events', { body: { ...event, id: '1' } })],
    ['an event with no id', true, (api) => api.post('/v1/events', { body: event })],
    [
      'a batch that lacks one id',
      true,
      (api) => api.post('/v1/events/batch', { body: [{ ...event, id: '1' }, event] }),
    ],
    ['a creation', true, (api) => api.post('/v1/mailboxes', { body: { id: 'a' } })],
  ])(
    'after a 503 or a cut connection, %s is made again; under an idempotency key: %s',
    async (_, keyed, call) => {
      for (const [answer, code] of [
        [problem(503, 'unavailable'), 'unavailable'],
        [cut, 'unreachable'],
      ]) {
        const { server, api } = await scripted([answer]);
        await expect(call(api)).rejects.toMatchObject({ name: 'HookyardError', code });
        const keys = keysOf(server);
        expect(keys).toEqual([keyed ? expect.stringMatching(/^[0-9a-f]{32}$/) : undefined, keys[0]]);
      }
    },
  );

  test('each call has a key of its own, unless it is given one', async () => {
    const { server, api } = await scripted([ok]);
    for (const idempotencyKey of [undefined, undefined, 'mine'])
      await api.post('/v1/mailboxes', { body: { id: 'a' }, idempotencyKey });
    expect([new Set(keysOf(server)).size, keysOf(server)[2]]).toEqual([3, 'mine']);
  });

  test('any call is retried after rate_limited, no sooner than Retry-After', async () => {
    const { server, api } = await scripted([problem(429, 'rate_limited', { 'retry-after': '1' }), ok]);
    expect(await api.post('/v1/mailboxes', { body: { id: 'a' } })).toEqual({ id: 'x' });
    expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  test.each([
    [problem(422, 'invalid'), { status: 422, code: 'invalid' }],
    [problem(503, 'unavailable', { 'retry-after': '3600' }), { status: 503, retryAfterSeconds: 3600 }],
    [(response) => void response.end('<html>'), { status: 200, code: 'bad_answer' }],
    [
      (response) => void response.writeHead(301, { location: '/elsewhere' }).end(),
      { status: 301, code: 'bad_answer' },
    ],
  ])('refusal %# is final', async (answer, error) => {
    const { server, api } = await scripted([answer]);
    await expect(api.get('/v1/keys/self')).rejects.toMatchObject(error);
    expect(server.requests).toHaveLength(1);
  });

  test('a delete whose answer was lost succeeds, and one of nothing does not', async () => {
    const { api } = await scripted([cut, problem(404, 'not_found')]);
    expect(await api.delete('/v1/webhooks/{id}', { path })).toBeUndefined();
    await expect(api.delete('/v1/webhooks/{id}', { path })).rejects.toMatchObject({ code: 'not_found' });
  });

  test('a try times out, and an abort ends the wait for the next', async () => {
    const silent = await scripted([hang], { timeoutSeconds: 0.1, retries: 0 });
    await expect(silent.api.get('/v1/keys/self')).rejects.toMatchObject({ status: 0, code: 'timeout' });
    const { server, api } = await scripted([problem(503, 'unavailable', { 'retry-after': '60' })]);
    const controller = new AbortController();
    const call = api.get('/v1/keys/self', { signal: controller.signal }).catch((error) => error);
    await server.received();
    controller.abort('Enough');
    expect([await call, server.requests.length]).toEqual(['Enough', 1]);
  });
});

test('a call goes to its own route or nowhere, and no error or log shows the key', async () => {
  const { server, api } = await scripted([ok], { account: 'acme' });
  await api.get('/v1/tables/{id}/rows', { path: { id: '../a b' }, query: { sort: 'a&b', from: undefined } });
  const bad = [
    ...['', '.', '..', undefined].map((id) => api.delete('/v1/tables/{id}/rows', { path: { id } })),
    api.send({ ...event, data: new ExactJson('1,"mailbox":"other"') }),
    api.send({ ...event, data: { total: NaN } }),
    new Hookyard({ url: server.url, key: 'hk_secret\nmore' }).get('/v1/keys/self'),
  ];
  const errors = (await Promise.allSettled(bad)).map(({ reason }) => reason);
  expect(errors.map(({ code }) => code)).toEqual(bad.map(() => 'bad_call'));
  expect(inspect([api, errors], { depth: 9 })).not.toContain('hk_secret');
  expect(
    server.requests.map(({ path, headers }) => [path, headers.authorization, headers['hookyard-account']]),
  ).toEqual([['/base/v1/tables/..%2Fa%20b/rows?sort=a%26b', 'Bearer hk_secret', 'acme']]);
  expect(() => new Hookyard({ url: 'localhost:8080', key: 'k' })).toThrow('must start with http://');
});

test('any exact values survive reading and writing, however they are spaced', () => {
  const property = fc.property(
    fc.array(fc.jsonValue()),
    fc.jsonValue(),
    fc.constantFrom(0, 2),
    (values, other, indent) => {
      const texts = values.map((value) => JSON.stringify(value, null, indent));
      const text = stringifyExact(
        { other, items: texts.map((data) => ({ data: new ExactJson(data), other })), data: other },
        indent,
      );
      const read = readExact(text, { items: { '*': { data: 'exact' } } });
      expect(read.items.map(({ data }) => data.text)).toEqual(texts);
      expect(stringifyExact(read, indent)).toBe(text);
    },
  );
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test('5 MiB of small tokens are sliced in a few times what parsing them takes', () => {
  const data = `[${Array.from({ length: 245_000 }, (_, n) => `{"n":${n},"p":1.10}`).join()}]`;
  const text = `{"data":${data}}`;
  const fastest = (work) =>
    Math.min(
      ...[1, 2, 3].map(() => {
        const before = process.cpuUsage();
        work();
        return process.cpuUsage(before).user;
      }),
    );
  expect(readExact(text, { data: 'exact' }).data.text === data).toBe(true);
  expect(fastest(() => readExact(text, { data: 'exact' }))).toBeLessThan(
    10 * fastest(() => JSON.parse(text)),
  );
});

test.each([
  { type: 'document.processed', document: 'd', data: {} },
  { type: 'template.needed', document: 'd' },
  { type: 'task.data', task: { id: 1, name: 'n', urls: [] }, data: [] },
  { type: 'task.finished', task: { id: 1, name: 'n', urls: [] } },
  { type: 'order.paid', data: new ExactJson('1.10') },
])('the Kafka record of $type is placed as ingestion places it', (fields) => {
  const { topic, key, value } = kafkaRecord(
    { account: 'acme', mailbox: 'in box', ...fields },
    { topicPrefix: 'p.' },
  );
  const read = readEvent(Json.fromText(value));
  const own = eventRecord('acme', read.id, read);
  expect([topic, key, read.data?.text]).toEqual([
    `p.${own.topic}`,
    own.key,
    fields.data && stringifyExact(fields.data),
  ]);
  expect(read.id).toHaveLength(36);
  expect(() => kafkaRecord({ mailbox: 'm', ...fields })).toThrow('needs its account');
});

describe('verify', () => {
  const [secret, other] = ['a', 'b'].map((letter) => `whsec_${Buffer.alloc(24, letter).toString('base64')}`);
  const [now, body] = [1_800_000_000_000, '{"name": "Zoë"}'];
  const headersAt = (ms) => ({
    'webhook-id': 'dlv_1',
    'Webhook-Timestamp': String(ms / 1000),
    'webhook-signature': `v1,short ${new Webhook(secret).sign('dlv_1', new Date(ms), body)}`,
  });
  const headers = headersAt(now);

  test('takes what the reference library signs, in any form', () => {
    const verified = { id: 'dlv_1', sentAt: new Date(now) };
    expect(verify(secret, headers, body, { now })).toEqual(verified);
    expect(verify([other, `${secret}\n`], new Headers(headers), Buffer.from(body), { now })).toEqual(
      verified,
    );
  });

  test.each([
    ['bad_signature', other, headers, body],
    ['bad_signature', secret, headers, `${body} `],
    ['bad_signature', secret, { ...headers, 'webhook-id': 'dlv_2' }, body],
    ['bad_timestamp', secret, headersAt(now - 301_000), body],
    ['bad_timestamp', secret, headersAt(now + 301_000), body],
    ['bad_timestamp', secret, { ...headers, 'Webhook-Timestamp': 'NaN' }, body],
    ['missing_header', secret, { ...headers, 'webhook-signature': undefined }, body],
  ])('case %#: %s', (code, ...given) => {
    expect(() => verify(...given, { now })).toThrow(
      expect.objectContaining({ name: 'VerificationError', code }),
    );
  });

  test("names the receiver's own mistakes", () => {
    for (const unset of [undefined, '', 'whsec_', []])
      expect(() => verify(unset, headers, body, { now })).toThrow('signing secret');
    expect(() => verify(secret, headers, JSON.parse(body), { now })).toThrow('not parsed JSON');
  });
});

test("the client's entry imports nothing of Node's", () => {
  const sources = readdirSync('libs/sdk/dist/client')
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(`libs/sdk/dist/client/${name}`, 'utf8'))
    .join();
  expect([...new Set(sources.match(/(?<=from ')(?!\.\/)[^']+/g))].sort()).toEqual([
    '../generated/exact-paths.js',
    'jsonc-parser',
  ]);
  expect(sources).not.toMatch(/\bBuffer\b|\bprocess\./);
});
