import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, freePort, Program, Receiver } from '@hookyard/testing';
import { command } from '../support/backup.js';
import { makeCertificate } from '../support/certificate.js';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();

const SECRET = 'a client s3cret+/=&';
const NOWHERE = 'http://127.0.0.1:1/';
const NO_RETRY = { retry: { delays: [] } };
const [server, client] = [makeCertificate(), makeCertificate()];
const identity = { cert: String(client.tls.cert), key: String(client.tls.key) };
const ca = readFileSync(server.file, 'utf8');
let issuer, tokenUrl;

beforeAll(async () => {
  issuer = new Program(
    ['test/support/sign-in/authorization-server.js', String(await freePort()), SECRET],
    {},
  );
  tokenUrl = `${await issuer.ready()}/token`;
});
afterAll(async () => {
  await issuer.stop();
  for (const { folder } of [server, client]) rmSync(folder, { recursive: true });
});

const oauth = (more = {}) => ({
  type: 'oauth2',
  tokenUrl,
  clientId: 'lasting',
  clientSecret: SECRET,
  scope: 'kafka',
  ...more,
});
const tokensOf = ({ requests }) => requests.map(({ headers }) => headers.authorization);
const grants = () => issuer.output.split('granted').length - 1;

/** An issuer that a test steers. `answer` gives a status, or the fields that go beside the numbered token. */
const startIssuer = (answer = () => ({}), options = {}) =>
  Receiver.start((response, _, count) => {
    const fields = answer(count);
    if (typeof fields === 'number') return fields;
    response.end(JSON.stringify({ access_token: `token-number-${count}`, ...fields }));
  }, options);

test.each([
  [
    { type: 'basic', user: 'zoë', password: 'p:ss word' },
    `Basic ${Buffer.from('zoë:p:ss word').toString('base64')}`,
    { user: 'zoë', password: '***' },
  ],
  [{ type: 'basic', user: 'sk_live' }, `Basic ${btoa('sk_live:')}`, { user: '***', password: '' }],
  [{ type: 'bearer', token: ' Bearer abc.DEF-123\n' }, 'Bearer abc.DEF-123', { token: '***' }],
])('%j is sent, masked and kept', async (auth, header, shown) => {
  const receiver = await Receiver.start((response, { headers }) => void response.end(headers.authorization));
  const webhook = await at.tenant.webhook(receiver.url, { auth });
  expect(webhook.auth).toEqual({ type: auth.type, ...shown });
  await at.tenant.api.patch(`/v1/webhooks/${webhook.id}`, {
    url: `${receiver.url}/moved`,
    auth: webhook.auth,
  });
  await at.tenant.send('doc');
  const { attempts } = await at.tenant.delivery(webhook, 'succeeded');
  expect([tokensOf(receiver), attempts[0].responseBody]).toEqual([[header], `${header.split(' ')[0]} ***`]);

  expect((await at.tenant.api.patch(`/v1/webhooks/${webhook.id}`, { auth: null })).auth).toBeNull();
  await at.tenant.send('plain');
  await receiver.received(2);
  expect(tokensOf(receiver)[1]).toBeUndefined();
});

describe('OAuth', () => {
  test('many deliveries share one token of a real authorization server, which no reply shows', async () => {
    const receiver = await Receiver.start(
      (response, { headers }) => void response.end(headers.authorization),
    );
    const before = grants();
    const webhook = await at.tenant.webhook(receiver.url, { auth: oauth() });
    await at.tenant.sendMany(60);
    await at.tenant.deliveries('succeeded', 60);
    const [token, ...others] = new Set(tokensOf(receiver));
    expect([grants() - before, others]).toEqual([1, []]);
    expect(JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString())).toMatchObject({
      client_id: 'lasting',
      scope: 'kafka',
    });
    expect((await at.tenant.delivery(webhook, 'succeeded')).attempts[0].responseBody).toBe('Bearer ***');
    const { requests } = await at.tenant.api.post('/v1/previews', { webhook: webhook.id });
    expect([requests[0].headers.Authorization, grants() - before]).toEqual(['Bearer ***', 1]);
  });

  test("a wrong secret is retried with the server's reason, and goes out once it is mended", async () => {
    const receiver = await Receiver.start();
    const webhook = await at.tenant.webhook(receiver.url, {
      auth: oauth({ clientSecret: 'wrong' }),
      retry: { delays: Array(30).fill(0.2) },
    });
    await at.tenant.send('doc');
    expect((await at.tenant.delivery(webhook, 'retrying')).attempts[0]).toMatchObject({
      error: 'token_failed',
      responseStatus: null,
      detail:
        'Nothing was delivered, because the OAuth token URL answered 401 invalid_client (client authentication failed).',
    });
    await at.tenant.api.patch(`/v1/webhooks/${webhook.id}`, { auth: oauth() });
    await at.tenant.delivery(webhook, 'succeeded');
    expect(receiver.requests).toHaveLength(1);
  });

  test('a token is renewed before it ends', async () => {
    const own = await startIssuer(() => ({ expires_in: 3 }));
    const receiver = await Receiver.start();
    await at.tenant.webhook(receiver.url, {
      auth: oauth({ tokenUrl: own.url, audience: 'erp', clientAuth: 'body' }),
    });
    await eventually(async () => {
      await at.tenant.send(`doc-${Date.now()}`);
      expect(tokensOf(receiver)).toContain('Bearer token-number-2');
    });
    const [first, second] = own.requests;
    expect(second.at - first.at).toBeGreaterThanOrEqual(2000);
    expect([first.headers.authorization, Object.fromEntries(new URLSearchParams(first.body))]).toEqual([
      undefined,
      {
        grant_type: 'client_credentials',
        scope: 'kafka',
        audience: 'erp',
        client_id: 'lasting',
        client_secret: SECRET,
      },
    ]);
  });

  test.each([
    ['succeeded', 'Bearer token-number-2'],
    ['failed', 'no token at all'],
  ])('after a 401 the request is sent once more with a new token, and has %s', async (status, accepted) => {
    const own = await startIssuer();
    const receiver = await Receiver.start((_, { headers }) =>
      headers.authorization === accepted ? 200 : 401,
    );
    const webhook = await at.tenant.webhook(receiver.url, { auth: oauth({ tokenUrl: own.url }) });
    await at.tenant.send('doc');
    expect((await at.tenant.delivery(webhook, status)).attempts).toHaveLength(1);
    expect([tokensOf(receiver), own.requests.length]).toEqual([
      ['Bearer token-number-1', 'Bearer token-number-2'],
      2,
    ]);
  });

  test('an issuer that fails is asked once for all who wait, and again for their retries', async () => {
    const own = await startIssuer((count) => (count === 1 ? 503 : {}));
    const receiver = await Receiver.start();
    await at.tenant.webhook(receiver.url, { auth: oauth({ tokenUrl: own.url }), retry: { delays: [0.05] } });
    await at.tenant.sendMany(10);
    await at.tenant.deliveries('succeeded', 10);
    expect([own.requests.length, receiver.requests.length]).toEqual([2, 10]);
  });
});

describe('TLS', () => {
  const demanding = {
    tls: { ...server.tls, ca: client.tls.cert, requestCert: true, rejectUnauthorized: true },
  };

  test('only the webhook that has the certificate and the authority gets through, also beside open connections', async () => {
    const receiver = await Receiver.start(() => 200, demanding);
    const pasted = {
      cert: (identity.key + identity.cert).replaceAll('\n', ''),
      key: identity.key.replaceAll('\n', '\\n'),
      ca: ca.replaceAll('\n', '\r\n'),
    };
    const webhook = await at.tenant.webhook(receiver.url, { tls: pasted });
    expect(webhook.tls).toEqual({ cert: identity.cert, key: '***', ca });
    await at.tenant.send('first');
    await at.tenant.delivery(webhook, 'succeeded');

    const lacking = [];
    for (const tls of [null, { ca }, identity])
      lacking.push(await at.tenant.webhook(receiver.url, { tls, ...NO_RETRY }));
    await at.tenant.api.patch(`/v1/webhooks/${webhook.id}`, { name: 'Renamed', tls: webhook.tls });
    await at.tenant.send('second');
    await Promise.all([at.tenant.deliveries('succeeded', 2), at.tenant.deliveries('failed', 3)]);
    const errors = await Promise.all(
      lacking.map(async (each) => (await at.tenant.delivery(each, 'failed')).error),
    );
    // A server that wants a certificate may say so, or just close the connection.
    expect([errors, receiver.requests.length]).toEqual([
      ['tls', expect.stringMatching(/^(tls|connection_closed)$/), 'tls'],
      2,
    ]);
  });

  test('the token URL gets the same certificate', async () => {
    const [own, receiver] = [
      await startIssuer(undefined, demanding),
      await Receiver.start(() => 200, demanding),
    ];
    await at.tenant.webhook(receiver.url, { auth: oauth({ tokenUrl: own.url }), tls: { ...identity, ca } });
    await at.tenant.send('doc');
    await receiver.received();
    expect(tokensOf(receiver)).toEqual(['Bearer token-number-1']);
  });
});

test('a stored secret does not follow a new receiver or a new token URL', async () => {
  const webhook = await at.tenant.webhook('https://127.0.0.1:1/', { auth: oauth(), tls: identity });
  const path = `/v1/webhooks/${webhook.id}`;
  const refusalOf = async (patch) => {
    const { body } = await at.tenant.api.call('PATCH', path, patch);
    return [body.code, ...body.errors.map(({ pointer }) => pointer)];
  };
  const otherIssuer = { auth: { ...webhook.auth, tokenUrl: NOWHERE } };
  expect(await refusalOf({ url: 'https://127.0.0.1:2/' })).toEqual([
    'secret_required',
    '/auth/clientSecret',
    '/tls/key',
  ]);
  expect(await refusalOf(otherIssuer)).toEqual(['secret_required', '/auth/clientSecret', '/tls/key']);
  expect(await refusalOf({ auth: { type: 'bearer', token: '***' } })).toEqual(['invalid', '/auth/token']);
  expect(await at.tenant.api.post(`${path}/differences`, { auth: oauth(), tls: identity })).toEqual({
    fields: [],
  });
  expect(
    await at.tenant.api.post(`${path}/differences`, { auth: oauth({ clientSecret: 'new' }), tls: null }),
  ).toEqual({ fields: ['auth', 'tls'] });
  expect((await at.tenant.api.patch(path, { ...otherIssuer, keepSecrets: true })).auth.tokenUrl).toBe(
    NOWHERE,
  );
});

test('hookyard apply sets credentials and a secret, and finds nothing to change the second time', async () => {
  const { api } = at.tenant;
  const file = join(server.folder, 'hookyard.yaml');
  const webhook = { name: 'ERP', mailbox: 'invoices', url: 'https://127.0.0.1:1/', secret: 'our old secret' };
  const signatures = [{ scheme: 'hmac', header: 'X-Sig' }];
  writeFileSync(
    file,
    JSON.stringify({ webhooks: [{ ...webhook, signatures, auth: oauth(), tls: { ...identity, ca } }] }),
  );
  const env = { HOOKYARD_URL: at.installation.urlOf('all'), HOOKYARD_KEY: api.key };
  for (const round of [1, 2])
    expect([round, await command(env, 'apply', file)]).toMatchObject([round, { code: 0 }]);

  const [made] = await api.all('/v1/webhooks');
  expect(made).toMatchObject({ signatures, auth: oauth({ clientSecret: '***' }), tls: { key: '***', ca } });
  expect(await api.get(`/v1/webhooks/${made.id}/secret`)).toEqual({ secret: webhook.secret });
  expect(await api.all(`/v1/webhooks/${made.id}/history`)).toHaveLength(1);
});

const BEARER = { type: 'bearer', token: 'abc' };

test.each([
  ['/auth/type', { auth: { type: 'digest' } }],
  ['/auth/user', { auth: { type: 'basic', user: 'a:b', password: 'c' } }],
  ['/auth/user', { auth: { type: 'basic', user: '' } }],
  ['/auth/token', { auth: { ...BEARER, token: 'a\r\nX-Other: b' } }],
  ['/auth/token', { auth: { ...BEARER, token: 'abc***' } }],
  ['/auth/clientId', { auth: oauth({ tokenUrl: NOWHERE, clientId: 'half \ud800' }) }],
  ['/auth/type', { auth: BEARER, headers: 'authorization: x' }],
  ['/auth/type', { auth: BEARER, url: 'https://a:b@127.0.0.1:1/' }],
  ['/signatures/0/header', { auth: BEARER, signatures: [{ scheme: 'hmac', header: 'Authorization' }] }],
  ['/auth/tokenUrl', { auth: oauth({ tokenUrl: 'login.example.com/token' }) }],
  ['/auth/tokenUrl', { auth: oauth({ tokenUrl: 'http://a:b@127.0.0.1:1/' }) }],
  ['/auth/tokenUrl', { auth: oauth({ tokenUrl: 'http://10.0.0.1/token' }) }],
  ['/tls/key', { tls: { cert: identity.cert } }],
  ['/tls/cert', { tls: { key: identity.key } }],
  ['/tls/key', { tls: { cert: ca, key: identity.key } }],
  ['/tls/ca', { tls: { ca: ca.replace(/\n.*\n/, '\n') } }],
  ['/tls/ca', { tls: { ca: '/etc/ssl/ca.pem' } }],
  ['/url', { tls: { ca }, url: NOWHERE }],
])('case %#: %s is refused', async (pointer, fields) => {
  const { body } = await at.tenant.api.call('POST', '/v1/webhooks', {
    mailbox: 'invoices',
    url: 'https://127.0.0.1:1/',
    ...fields,
  });
  expect(body).toMatchObject({ status: 422, errors: [{ pointer }] });
});
