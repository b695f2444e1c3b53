import { createHmac, createPublicKey, generateKeyPairSync, verify as verifyEd25519 } from 'node:crypto';
import { verify } from '@hookyard/sdk';
import { Receiver } from '@hookyard/testing';
import { verify as verifyGitHub } from '@octokit/webhooks-methods';
import { Webhook as Standard } from 'standardwebhooks';
import Stripe from 'stripe';
import { Webhook as Svix } from 'svix';
import { command } from '../support/backup.js';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();

const BODY = '{"name":"Zoë","total":19.50}';
const WHSEC = 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw';
const TEXT = 'an old secret, né 2019';
const NAMED = ['standard', 'svix', 'ed25519', 'stripe', 'github'].map((scheme) => ({ scheme }));
const ALL = [
  ...NAMED,
  { scheme: 'hmac', header: 'X-Acme', hash: 'sha512', encoding: 'base64', prefix: 'v0=' },
];

/** Makes a webhook, and gives a function that sends it an event and resolves to the request. */
async function signing(fields) {
  const receiver = await Receiver.start();
  const webhook = await at.tenant.webhook(receiver.url, fields);
  const next = async () => {
    const count = receiver.requests.length + 1;
    await at.tenant.send(`doc-${count}`, BODY);
    return (await receiver.received(count)).at(-1);
  };
  return { webhook, path: `/v1/webhooks/${webhook.id}`, next };
}

const succeeds = (check) =>
  Promise.resolve()
    .then(check)
    .then(
      (result) => result !== false,
      () => false,
    );

/** The schemes whose senders' own packages accept a request with this secret. Ed25519 and plain HMACs have none. */
async function acceptedBy({ headers, body }, { secret, publicKey = '' }) {
  const raw = secret.startsWith('whsec_') ? [secret] : [Buffer.from(secret), { format: 'raw' }];
  const key = raw.length > 1 ? raw[0] : Buffer.from(secret.slice(6), 'base64');
  const only = (prefix) =>
    Object.fromEntries(Object.entries(headers).filter(([name]) => name.startsWith(prefix)));
  const content = Buffer.from(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`);
  const jwk = {
    kty: 'OKP',
    crv: 'Ed25519',
    x: Buffer.from(publicKey.slice(5), 'base64').toString('base64url'),
  };
  const checks = {
    standard: () => new Standard(...raw).verify(body, only('webhook-')),
    svix: () => new Svix(...raw).verify(body, only('svix-')),
    ed25519: () =>
      Array.from(headers['webhook-signature'].matchAll(/v1a,(\S+)/g)).some(([, signature]) =>
        verifyEd25519(
          null,
          content,
          createPublicKey({ key: jwk, format: 'jwk' }),
          Buffer.from(signature, 'base64'),
        ),
      ),
    stripe: () => Stripe.webhooks.signature.verifyHeader(body, headers['stripe-signature'], secret, 300),
    github: () => verifyGitHub(secret, body, headers['x-hub-signature-256']),
    hmac: () => headers['x-acme'] === `v0=${createHmac('sha512', key).update(body).digest('base64')}`,
  };
  const results = await Promise.all(Object.values(checks).map(succeeds));
  return Object.keys(checks).filter((_, index) => results[index]);
}

const EVERY = ALL.map(({ scheme }) => scheme);

test.each([WHSEC, TEXT, undefined])(
  "with the secret %p, each sender's own package verifies its signature",
  async (secret) => {
    const { webhook, path, next } = await signing({ secret: secret && ` ${secret}\n`, signatures: ALL });
    const keys = await at.tenant.api.get(`${path}/secret`);
    expect(keys).toEqual({ secret: secret ?? webhook.secret, publicKey: webhook.publicKey });
    const request = await next();
    expect([request.body, await acceptedBy(request, keys)]).toEqual([BODY, EVERY]);
    expect(await acceptedBy({ ...request, body: `${BODY} ` }, keys)).toEqual([]);
    for (const key of [keys.secret, keys.publicKey]) {
      expect(verify(key, request.headers, BODY).id).toBe(request.headers['webhook-id']);
      expect(() => verify(key, request.headers, `${BODY} `)).toThrow('No signature matches');
    }
  },
);

test('only the chosen headers are sent, and a preview masks them', async () => {
  const { webhook, next } = await signing({ signatures: [{ scheme: 'hmac', header: 'X-Sig' }] });
  expect(webhook.signatures).toEqual([
    { scheme: 'hmac', header: 'X-Sig', hash: 'sha256', encoding: 'hex', prefix: '' },
  ]);
  expect(webhook).not.toHaveProperty('publicKey');
  const names = Object.keys((await next()).headers).filter((name) => /sig|^webhook|^svix/.test(name));
  expect(names).toEqual(['webhook-id', 'webhook-timestamp', 'x-sig']);
  const { requests } = await at.tenant.api.post('/v1/previews', {
    webhook: webhook.id,
    draft: { signatures: ALL },
  });
  const masked = Object.keys(requests[0].headers).filter((name) => requests[0].headers[name] === '***');
  expect(masked).toEqual([
    'webhook-signature',
    'svix-signature',
    'Stripe-Signature',
    'X-Hub-Signature-256',
    'X-Acme',
  ]);
});

test('through a rotation, a receiver that has the old secret goes on verifying every scheme', async () => {
  const { api } = at.tenant;
  const { webhook: old, path, next } = await signing({ secret: WHSEC, signatures: ALL });
  const own = await api.post(`${path}/secret/rotate`, { secret: TEXT });
  expect([own.secret, own.publicKey === old.publicKey]).toEqual([TEXT, false]);
  const during = await next();
  expect(await acceptedBy(during, old)).toEqual(EVERY);
  expect(await acceptedBy(during, own)).toEqual(['standard', 'svix', 'ed25519', 'stripe']);

  const made = await api.post(`${path}/secret/rotate`, { overlapSeconds: 0 });
  const after = await next();
  expect(await Promise.all([old, own, made].map((keys) => acceptedBy(after, keys)))).toEqual([[], [], EVERY]);
});

test('an edit keeps the keys, and another secret ends the overlap', async () => {
  const { api } = at.tenant;
  const { path, next } = await signing({ secret: WHSEC });
  await api.patch(path, { signatures: ALL });
  const keys = await api.get(`${path}/secret`);
  await api.patch(path, { name: 'Renamed', secret: '***' });
  expect(await api.get(`${path}/secret`)).toEqual(keys);
  expect(await api.post(`${path}/differences`, { secret: WHSEC, signatures: ALL })).toEqual({ fields: [] });
  expect(await api.post(`${path}/differences`, { secret: TEXT, signatures: NAMED })).toEqual({
    fields: ['secret', 'signatures'],
  });

  const { secret } = await api.post(`${path}/secret/rotate`, {});
  expect(await api.patch(path, { secret: TEXT })).not.toHaveProperty('secret');
  const request = await next();
  expect(await acceptedBy(request, await api.get(`${path}/secret`))).toEqual(EVERY);
  for (const ended of [keys, { secret }]) expect(await acceptedBy(request, ended)).toEqual([]);
});

test('a private key of your own gives its public key', async () => {
  const { d, x } = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
  const [seed, publicPart] = [d, x].map((part) => Buffer.from(part, 'base64url'));
  const secret = `whsk_${Buffer.concat([seed, publicPart]).toString('base64')}`;
  const { webhook, next } = await signing({ secret, signatures: [{ scheme: 'ed25519' }] });
  expect(webhook.publicKey).toBe(`whpk_${publicPart.toString('base64')}`);
  expect(await acceptedBy(await next(), webhook)).toEqual(['ed25519']);
});

test('the command line sets, shows and rotates them', async () => {
  const env = { HOOKYARD_URL: at.installation.urlOf('all'), HOOKYARD_KEY: at.tenant.api.key };
  const run = async (...args) => (await command(env, 'webhooks', ...args)).output;
  const options = [
    '--mailbox=invoices',
    '--name=Old',
    `--secret=${TEXT}`,
    '--signature=stripe',
    '--signature=ed25519',
  ];
  const made = JSON.parse(await run('create', 'http://127.0.0.1:1/', ...options, '--json'));
  expect([made.secret, made.signatures]).toEqual([TEXT, [{ scheme: 'stripe' }, { scheme: 'ed25519' }]]);
  expect(await run('secret', 'Old', '--public-key')).toBe(`${made.publicKey}\n`);
  expect(await run('secret', 'Old', '--rotate', '--overlap=0', `--to=${WHSEC}`)).toBe(`${WHSEC}\n`);
});

test.each([
  ['/secret', { secret: 'short' }],
  ['/secret', { secret: 'whsec_not base64 at all' }],
  ['/secret', { secret: 'two lines\nof a secret' }],
  ['/secret', { secret: '***' }],
  ['/secret', { secret: 'whsk_dG9vIHNob3J0' }],
  ['/secret', { secret: `whpk_${Buffer.alloc(32).toString('base64')}` }],
  ['/secret', { secret: `whsk_${Buffer.alloc(32).toString('base64')}` }],
  ['/signatures', { signatures: [] }],
  ['/signatures/0/scheme', { signatures: [{ scheme: 'shopify' }] }],
  ['/signatures/1/scheme', { signatures: [{ scheme: 'standard' }, { scheme: 'standard' }] }],
  ['/signatures/0/header', { signatures: [{ scheme: 'hmac' }] }],
  ['/signatures/0/header', { signatures: [{ scheme: 'hmac', header: 'Content-Length' }] }],
  ['/signatures/0/prefix', { signatures: [{ scheme: 'hmac', header: 'X-Sig', prefix: 'a\r\nX-Other: b' }] }],
  [
    '/signatures/1/header',
    { signatures: [{ scheme: 'stripe' }, { scheme: 'hmac', header: 'stripe-signature' }] },
  ],
  ['/signatures/0/scheme', { signatures: [{ scheme: 'svix' }], headers: { 'Svix-Id': 'mine' } }],
  [
    '/signatures/0/header',
    { signatures: [{ scheme: 'hmac', header: 'Authorization' }], url: 'http://a:b@127.0.0.1:1/' },
  ],
])('%s is refused in %j', async (pointer, fields) => {
  const given = { mailbox: 'invoices', url: 'http://127.0.0.1:1/', ...fields };
  const { body, text } = await at.tenant.api.call('POST', '/v1/webhooks', given);
  expect(body).toMatchObject({ status: 422, errors: [{ pointer }] });
  if (fields.secret?.length > 5) expect(text).not.toContain(fields.secret);
});
