import { createHash, createHmac } from 'node:crypto';
import { Json } from '@hookyard/json';
import { sign as githubSign } from '@octokit/webhooks-methods';
import '@shopify/shopify-api/adapters/web-api';
import { ApiVersion, shopifyApi } from '@shopify/shopify-api';
import { isValidSlackRequest } from '@slack/bolt';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { verifyHook } from './verify.js';

/** `accepted`, or the status and detail of the refusal. */
function verdictOf(verify, text, headers = {}) {
  const request = {
    header: (name) => headers[name],
    bodies: [Buffer.from(text)],
    fields: new Map(verify.scheme === 'scrapestorm' ? Json.fromText(text).members() : []),
  };
  try {
    verifyHook(request, verify, Date.now());
    return 'accepted';
  } catch ({ status, message }) {
    return `${status} ${message}`;
  }
}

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
  ['standard-webhooks', {}, standard('webhook'), true],
  ['standard-webhooks', {}, standard('svix'), true],
  ['github', {}, async (text, key) => ({ 'x-hub-signature-256': await githubSign(key, text) }), false],
  ['stripe', {}, stripe, true],
  ['shopify', {}, shopify, false],
  ['slack', {}, slack, true],
  [
    'hmac',
    { header: 'X-Signature', hash: 'sha1' },
    (text, key) => ({ 'x-signature': `sha1=${hmac(text, 'hex', 'sha1', key).toUpperCase()}` }),
    false,
  ],
  [
    'hmac',
    { header: 'X-Signature', hash: 'sha512', encoding: 'base64' },
    (text, key) => ({ 'x-signature': hmac(text, 'base64', 'sha512', key) }),
    false,
  ],
])('%s %j', async (scheme, options, headersFor, timed) => {
  const verdict = async (text, headers) => verdictOf({ scheme, secret, ...options }, text, await headers);
  expect(await verdict(body, {})).toMatch(/^401 .*header, so it cannot be verified/);
  expect(await verdict(body, headersFor(body, 'whsec_b3RoZXIgc2VjcmV0', now()))).toMatch(
    /^401 .*the sender's secret/,
  );
  expect(await verdict(`${body} `, headersFor(body, secret, now()))).toMatch(/^401 /);
  for (const off of timed ? [-400, 400] : [])
    expect(await verdict(body, headersFor(body, secret, now() + off))).toMatch(/^401 .*five minutes off/);
  for (const off of timed ? [-200, 0] : [0])
    expect(await verdict(body, headersFor(body, secret, now() + off))).toBe('accepted');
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
      rawRequest: new Request('http://localhost/hooks/a', { method: 'POST', headers: shopHeaders }),
    });
    const slackHeaders = slack(body, key, time);
    const slackValid = isValidSlackRequest({
      signingSecret: secret,
      body: sent,
      headers: { ...slackHeaders, 'x-slack-request-timestamp': time },
    });
    expect([
      verdictOf({ scheme: 'shopify', secret }, sent, shopHeaders) === 'accepted',
      verdictOf({ scheme: 'slack', secret }, sent, slackHeaders) === 'accepted',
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

test('basic takes a password with a colon, and not a part of it', () => {
  const as = (credentials) =>
    verdictOf({ scheme: 'basic', secret: 'zoë:p:w' }, '{}', {
      authorization: `Basic ${Buffer.from(credentials).toString('base64')}`,
    });
  expect([as('zoë:p:w'), as('zoë:p')]).toEqual(['accepted', expect.stringMatching(/^401 /)]);
});

test('scrapestorm needs the right token and a recent timestamp', () => {
  const signed = (token, timestamp) => {
    const sign = createHash('md5')
      .update(token + timestamp)
      .digest('hex');
    return verdictOf({ scheme: 'scrapestorm', secret: 'token' }, JSON.stringify({ sign, timestamp }));
  };
  expect([signed('token', now()), signed('other', now()), signed('token', now() - 400)]).toEqual([
    'accepted',
    expect.stringMatching(/^401 .*the sender's secret/),
    expect.stringMatching(/^401 .*five minutes off/),
  ]);
});
