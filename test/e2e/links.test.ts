import { createHash, createHmac } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { eventually, TestFlow } from '@hookyard/testing';
import { sign as githubSign } from '@octokit/webhooks-methods';
import '@shopify/shopify-api/adapters/web-api';
import { ApiVersion, shopifyApi } from '@shopify/shopify-api';
import { isValidSlackRequest } from '@slack/bolt';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { useInstallation } from '../support/installation.js';
import { dump } from '../support/postgres.js';
import { APPEND, rowsOf } from '../support/tables.js';

const at = useInstallation();
const flowOf = (steps = undefined, fields = {}) => TestFlow.create(at.tenant.api, steps, fields);
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };
const refusalsOf = (flow) => at.tenant.api.all(`${flow.path}/refusals`);

describe('what a link takes', () => {
  const json = '{"name":"Zoë €","n":7.0}';
  const multipart =
    '--b\r\nContent-Disposition: form-data; name="name"\r\n\r\nZoë\r\n--b\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\nContent-Type: text/plain\r\n\r\nhi\r\n--b--\r\n';

  test.each([
    ['JSON, saved on Windows', '\ufeff{\r\n  "name": "Zoë €",\r\n  "n": 7.0\r\n}\r\n', {}, [json]],
    ['JSON as text/plain', json, { 'content-type': 'text/plain' }, [json]],
    ['JSON from curl -d', ' {"a":"b=c&d"}', FORM, ['{"a":"b=c&d"}']],
    ['NDJSON', `${json}\r\n\r\n{"n":2}\r\n`, { 'content-type': 'application/x-ndjson' }, [json, '{"n":2}']],
    ['NDJSON of arrays', '[1,2]\n[3]\n', {}, ['{"value":[1,2]}', '{"value":[3]}']],
    ['gzip', gzipSync(json), { 'content-encoding': 'gzip' }, [json]],
    [
      'a declared charset',
      Buffer.from('{"name":"Zo\xeb \x80","n":7.0}', 'latin1'),
      { 'content-type': 'application/json; charset=windows-1252' },
      [json],
    ],
    [
      'a form',
      'name=Zo%C3%AB+%E2%82%AC&tag=a&tag=b%26c&sum=1%2B1=2&empty=',
      FORM,
      ['{"name":"Zoë €","tag":["a","b&c"],"sum":"1+1=2","empty":""}'],
    ],
    [
      'a form in its declared charset',
      'name=Zo%EB',
      { 'content-type': `${FORM['content-type']}; charset=iso-8859-1` },
      ['{"name":"Zoë"}'],
    ],
    ['JSON as the payload of a form', `payload=${encodeURIComponent(json)}`, FORM, [json]],
    [
      'a multipart form',
      multipart,
      { 'content-type': 'multipart/form-data; boundary=b' },
      ['{"name":"Zoë","f.name":"a.txt","f.type":"text/plain","f.base64":"aGk="}'],
    ],
  ])('%s', async (_, body, headers, rows) => {
    const flow = await flowOf([APPEND]);
    expect(await flow.post(body, headers)).toMatchObject({
      status: 202,
      body: { id: expect.stringMatching(/^run_/) },
    });
    await flow.runs('succeeded');
    expect(await rowsOf(at)).toEqual(rows);
  });

  test.each([
    ['broken JSON', '{"a":', FORM, 400, 'invalid_json'],
    ['XML', '<order id="1"/>', FORM, 400, 'invalid_json'],
    ['bytes that are not UTF-8', Buffer.from('{"a":"\xeb"}', 'latin1'), {}, 400, 'invalid_json'],
    ['a form that is not UTF-8', 'name=Zo%EB', FORM, 400, 'invalid_text'],
    [
      'a multipart form that is not UTF-8',
      Buffer.from(multipart, 'latin1'),
      { 'content-type': 'multipart/form-data; boundary=b' },
      400,
      'invalid_text',
    ],
    ['JSON in stray quotes', `'{"url":"x?a=1"}'`, FORM, 400, 'invalid_json'],
    ['corrupt gzip', gzipSync(json).subarray(0, 15), { 'content-encoding': 'gzip' }, 400, 'invalid_gzip'],
    [
      'gzip that expands past the limit',
      gzipSync(Buffer.alloc(50e6)),
      { 'content-encoding': 'gzip' },
      413,
      'too_large',
    ],
    ['over 5 MiB', `"${'x'.repeat(5 * 2 ** 20)}"`, {}, 413, 'too_large'],
    ['129 levels', `${'['.repeat(129)}${']'.repeat(129)}`, {}, 422, 'too_deep'],
  ])('%s is refused, and the flow can read why', async (_, body, headers, status, code) => {
    const flow = await flowOf();
    expect((await flow.post(body, headers)).body).toMatchObject({ status, code });
    expect(await refusalsOf(flow)).toMatchObject([{ status, code, method: 'POST' }]);
    await flow.runs();
  });

  test('a probe gets 200 and makes no run, also under verification, and a wrong link gets 404', async () => {
    const flow = await flowOf(undefined, { verify: { scheme: 'github', secret: 's' } });
    const statuses = await Promise.all(
      ['GET', 'HEAD', 'POST'].map(async (method) => (await fetch(flow.url, { method })).status),
    );
    expect([statuses, (await fetch(`${flow.url}0`, { method: 'POST', body: '{}' })).status]).toEqual([
      [200, 200, 200],
      404,
    ]);
    await flow.runs();
  });

  test.each(['webhook-id', 'svix-id', 'x-github-delivery', 'x-shopify-webhook-id'])(
    'a repeat under one %s makes one run',
    async (header) => {
      const [flow, other] = [await flowOf(), await flowOf()];
      const [first, repeat] = [
        await flow.post('{"n":1}', { [header]: 'a' }),
        await flow.post('{"n":2}', { [header]: 'a' }),
      ];
      await Promise.all([flow.post('{}', { [header]: 'b' }), other.post('{}', { [header]: 'a' })]);
      expect([repeat.status, repeat.body.id, (await flow.run(first.body.id)).request.body]).toEqual([
        202,
        first.body.id,
        '{"n":1}',
      ]);
      await Promise.all([flow.runs('captured', 'captured'), other.runs('captured')]);
    },
  );

  test('only the latest 100 refusals are kept', async () => {
    const flow = await flowOf();
    for (let n = 0; n < 120; n++) await flow.post('{');
    expect(await refusalsOf(flow)).toHaveLength(100);
  });
});

describe('verification', () => {
  const secret = 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw';
  const hmac = (text, encoding, hash = 'sha256', key = secret) =>
    createHmac(hash, key).update(text).digest(encoding);
  const now = () => Math.floor(Date.now() / 1000);
  const standard = (prefix) => (body, key, time) => ({
    [`${prefix}-id`]: 'msg_1',
    [`${prefix}-timestamp`]: String(time),
    [`${prefix}-signature`]: `v1,b3RoZXI= ${new Webhook(key).sign('msg_1', new Date(time * 1000), body)}`,
  });
  const stripe = (payload, key, timestamp) => ({
    'stripe-signature': Stripe.webhooks
      .generateTestHeaderString({ payload, secret: key, timestamp })
      .replace('v1=', 'v1=00,v1='),
  });
  const shopify = (body, key) => ({ 'x-shopify-hmac-sha256': hmac(body, 'base64', 'sha256', key) });
  const slack = (body, key, time) => ({
    'x-slack-request-timestamp': String(time),
    'x-slack-signature': `v0=${hmac(`v0:${time}:${body}`, 'hex', 'sha256', key)}`,
  });
  const body = '{ "id": "evt_1", "event_id": "Ev1", "name": "Zoë 😀" }';

  test.each([
    ['standard-webhooks', {}, standard('webhook'), 202, true],
    ['standard-webhooks', {}, standard('svix'), 202, true],
    ['github', {}, async (text, key) => ({ 'x-hub-signature-256': await githubSign(key, text) }), 202, false],
    ['stripe', {}, stripe, 202, true],
    ['shopify', {}, shopify, 202, false],
    ['slack', {}, slack, 200, true],
    [
      'hmac',
      { header: 'X-Signature', hash: 'sha1' },
      (text, key) => ({ 'x-signature': `sha1=${hmac(text, 'hex', 'sha1', key).toUpperCase()}` }),
      202,
      false,
    ],
    [
      'hmac',
      { header: 'X-Signature', hash: 'sha512', encoding: 'base64' },
      (text, key) => ({ 'x-signature': hmac(text, 'base64', 'sha512', key) }),
      202,
      false,
    ],
  ])('%s %j', async (scheme, options, headersFor, accepted, timed) => {
    const flow = await flowOf([APPEND], { verify: { scheme, secret, ...options } });
    const statusOf = async (text, headers) => (await flow.post(text, await headers)).status;
    expect(await statusOf(body, {})).toBe(401);
    expect(await statusOf(body, headersFor(body, 'whsec_b3RoZXIgc2VjcmV0', now()))).toBe(401);
    expect(await statusOf(`${body} `, headersFor(body, secret, now()))).toBe(401);
    for (const off of timed ? [-400, 400] : [])
      expect(await statusOf(body, headersFor(body, secret, now() + off))).toBe(401);
    // Each of the timed schemes also knows a repeat, here one with a fresh signature.
    for (const off of timed ? [-200, 0] : [0])
      expect(await statusOf(body, headersFor(body, secret, now() + off))).toBe(accepted);
    await flow.runs('succeeded');
    const details = (await refusalsOf(flow)).map(({ detail }) => detail).reverse();
    expect(details.slice(0, 2)).toEqual([
      expect.stringContaining('header, so it cannot be verified'),
      expect.stringContaining("the sender's secret"),
    ]);
    expect(details.slice(3)).toEqual(timed ? Array(2).fill(expect.stringContaining('five minutes off')) : []);
  });

  test("agrees with Shopify's and Slack's own verifiers", async () => {
    const shop = shopifyApi({
      apiKey: 'k',
      apiSecretKey: secret,
      hostName: 'localhost',
      isEmbeddedApp: false,
      apiVersion: ApiVersion.January25,
      logger: { log: () => {} },
    });
    const [shopifyFlow, slackFlow] = await Promise.all(
      ['shopify', 'slack'].map((scheme) => flowOf(undefined, { verify: { scheme, secret } })),
    );
    const verdicts = [];
    for (const [key, sent, time] of [
      [secret, body, now()],
      ['other', body, now()],
      [secret, body.replace('ë', 'e'), now()],
      [secret, body, now() - 400],
    ]) {
      const shopHeaders = {
        ...shopify(body, key),
        'x-shopify-topic': 'orders/create',
        'x-shopify-shop-domain': 'a.myshopify.com',
        'x-shopify-api-version': '2025-01',
        'x-shopify-webhook-id': 'w',
      };
      const { valid } = await shop.webhooks.validate({
        rawBody: sent,
        rawRequest: new Request(shopifyFlow.url, { method: 'POST', headers: shopHeaders }),
      });
      const slackHeaders = slack(body, key, time);
      const slackValid = isValidSlackRequest({
        signingSecret: secret,
        body: sent,
        headers: { ...slackHeaders, 'x-slack-request-timestamp': time },
      });
      expect([
        (await shopifyFlow.post(sent, shopHeaders)).status !== 401,
        (await slackFlow.post(sent, slackHeaders)).status !== 401,
      ]).toEqual([valid, slackValid]);
      verdicts.push([valid, slackValid]);
    }
    expect(verdicts).toEqual([
      [true, true],
      [false, false],
      [false, false],
      [true, false],
    ]);
  });

  test("a signed form is verified on its raw bytes, and Slack's challenge is answered", async () => {
    const flow = await flowOf([APPEND], { verify: { scheme: 'slack', secret } });
    const form = 'command=%2Forder&text=a+b%20c';
    expect((await flow.post(form, { ...FORM, ...slack(form, secret, now()) })).status).toBe(200);
    const challenge = '{"type":"url_verification","challenge":"abc"}';
    expect(await flow.post(challenge, slack(challenge, secret, now()))).toMatchObject({
      status: 200,
      body: { challenge: 'abc' },
    });
    await flow.runs('succeeded');
    expect(await rowsOf(at)).toEqual(['{"command":"/order","text":"a b c"}']);
  });

  test('basic and scrapestorm', async () => {
    const basic = await flowOf(undefined, { verify: { scheme: 'basic', secret: 'zoë:p:w' } });
    const as = async (credentials) =>
      (await basic.post('{}', { authorization: `Basic ${Buffer.from(credentials).toString('base64')}` }))
        .status;
    expect([await as('zoë:p:w'), await as('zoë:p')]).toEqual([202, 401]);
    const scraper = await flowOf(undefined, { verify: { scheme: 'scrapestorm', secret: 'token' } });
    const signed = async (token, timestamp) =>
      (
        await scraper.post({
          sign: createHash('md5')
            .update(token + timestamp)
            .digest('hex'),
          timestamp,
        })
      ).status;
    expect([
      await signed('token', now()),
      await signed('other', now()),
      await signed('token', now() - 400),
    ]).toEqual([200, 401, 401]);
  });
});

test("a flow's link, its secret and its hooks' headers and query are stored encrypted, and shown only in part", async () => {
  const { tenant, installation } = at;
  const flow = await flowOf();
  const patched = await tenant.api.patch(flow.path, { verify: { scheme: 'basic', secret: 'user:MARK1' } });
  await tenant.api.patch(flow.path, { verify: patched.verify });
  const { body } = await flow.post(
    '{}',
    { authorization: `Basic ${btoa('user:MARK1')}`, 'x-shop': 'MARK2' },
    '?token=MARK3&page=MARK4',
  );
  expect([patched.verify, (await flow.run(body.id)).request]).toMatchObject([
    { secret: '***' },
    {
      method: 'POST',
      headers: { authorization: '***', 'x-shop': 'MARK2' },
      query: { token: '***', page: 'MARK4' },
      body: '{}',
    },
  ]);
  const reader = tenant.api.withKey(
    (await tenant.api.post('/v1/keys', { name: 'Reader', role: 'read' })).key,
  );
  const { kcat } = installation;
  const seen = JSON.stringify([
    await reader.get(flow.path),
    await reader.get(`${flow.path}/runs/${body.id}`),
    await dump(installation),
    await kcat.consume('hook.received'),
    await kcat.consume('flow.changed'),
    installation.output,
  ]);
  expect(
    ['MARK', btoa('user:MARK1'), flow.url.split('/').at(-1)].filter((secret) => seen.includes(secret)),
  ).toEqual([]);

  const { url } = await tenant.api.post(`${flow.path}/link/rotate`);
  await eventually(
    async () => expect([(await fetch(flow.url)).status, (await fetch(url)).status]).toEqual([404, 200]),
    1000,
  );
});
