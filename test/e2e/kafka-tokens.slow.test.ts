import { rmSync } from 'node:fs';
import { eventually, freePort, Installation, Program, Receiver } from '@hookyard/testing';
import { makeCertificate } from '../support/certificate.js';
import { runCommand } from '../support/command.js';
import { SETUP_MS } from '../support/installation.js';
import { shareServers } from '../support/servers/share.js';
import { startTokenBroker } from '../support/sign-in/token-broker.js';

const SECRET = 'the-secret: with +, % and &';
const certificate = makeCertificate();
let issuer, issuerUrl, broker, installation;

const grantsTo = (client) => issuer.output.split(`granted ${client}\n`).length - 1;

const oauth = () => ({
  KAFKA_BROKERS: broker.oauth,
  KAFKA_SASL_MECHANISM: 'OAUTHBEARER',
  KAFKA_SASL_OAUTH_TOKEN_URL: `${issuerUrl}/token`,
  KAFKA_SASL_OAUTH_CLIENT_ID: 'lasting',
  KAFKA_SASL_OAUTH_CLIENT_SECRET: SECRET,
  KAFKA_SASL_OAUTH_SCOPE: 'kafka',
  KAFKA_SASL_OAUTH_EXTENSIONS: 'logicalCluster=lkc-1,identityPoolId=pool-1',
});

/** Every source of AWS credentials but these made-up ones is off, so nothing asks a metadata service. */
const iam = () => ({
  KAFKA_BROKERS: broker.iam,
  KAFKA_SASL_MECHANISM: 'AWS_MSK_IAM',
  AWS_REGION: 'eu-west-1',
  AWS_ACCESS_KEY_ID: 'MADEUPKEY',
  AWS_SECRET_ACCESS_KEY: 'made-up-secret',
  AWS_SESSION_TOKEN: 'made-up-session',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: '/dev/null',
  AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
  AWS_PROFILE: undefined,
  AWS_WEB_IDENTITY_TOKEN_FILE: undefined,
  AWS_CONTAINER_CREDENTIALS_FULL_URI: undefined,
  AWS_CONTAINER_CREDENTIALS_RELATIVE_URI: undefined,
});

beforeAll(async () => {
  issuer = new Program(
    ['test/support/sign-in/authorization-server.js', String(await freePort()), SECRET],
    {},
  );
  issuerUrl = await issuer.ready();
  broker = await startTokenBroker(certificate, issuerUrl);
  installation = new Installation(await shareServers(), {
    KAFKA_TLS_CA_FILE: certificate.file,
    HOOKYARD_KAFKA_PARTITIONS: '1',
  });
}, SETUP_MS);

afterEach(async () => {
  await Promise.all((installation?.programs ?? []).map((program) => program.stop()));
  await Receiver.closeAll();
});

afterAll(async () => {
  await Promise.all([installation?.destroy(), broker?.stop(), issuer.stop('SIGKILL')]);
  rmSync(certificate.folder, { recursive: true });
});

async function serveAndDeliver(env) {
  const program = await installation.serve([], env);
  const [tenant, receiver] = [await installation.tenant(), await Receiver.start()];
  await tenant.webhook(receiver.url);
  await tenant.send('first');
  await tenant.document('first');
  return { program, tenant, receiver };
}

test('with OAuth, all connections of a process share one token', async () => {
  await serveAndDeliver(oauth());
  expect(grantsTo('lasting')).toBe(1);
}, 120_000);

test('connections outlive their tokens, and nothing fails meanwhile', async () => {
  const { program, tenant, receiver } = await serveAndDeliver({
    ...oauth(),
    KAFKA_SASL_OAUTH_CLIENT_ID: 'brief',
  });
  const [printed, granted, firstTokensEnd] = [program.output.length, grantsTo('brief'), Date.now() + 15_000];
  let sent = 1;
  while (Date.now() < firstTokensEnd) {
    await tenant.send(`doc-${sent}`);
    await receiver.received(++sent);
  }
  await eventually(() => expect(grantsTo('brief')).toBeGreaterThan(granted + 1));
  await tenant.document(`doc-${sent - 1}`);
  expect([receiver.requests.length, program.output.slice(printed)]).toEqual([sent, '']);
}, 120_000);

test('after an outage of the issuer that outlasts the token, it goes on by itself', async () => {
  const { tenant, receiver } = await serveAndDeliver({ ...oauth(), KAFKA_SASL_OAUTH_CLIENT_ID: 'brief' });
  process.kill(issuer.pid, 'SIGSTOP');
  try {
    const send = () => tenant.send('during', '"during"', { type: 'ping', id: 'during' });
    await eventually(() => expect(send()).rejects.toThrow('answered 503'), 60_000, 500);
  } finally {
    process.kill(issuer.pid, 'SIGCONT');
  }
  await eventually(() => tenant.send('after', '{"after":true}', { id: 'after' }), 60_000, 500);
  await eventually(() => expect(receiver.bodies).toEqual(['{}', '{"after":true}']), 60_000);
}, 180_000);

test('with IAM, it signs tokens that pass a check of their signature, and does the main job', async () => {
  expect((await serveAndDeliver(iam())).receiver.bodies).toEqual(['{}']);
}, 120_000);

test.each([
  [
    'a wrong secret',
    oauth,
    { KAFKA_SASL_OAUTH_CLIENT_SECRET: 'not-the-secret' },
    /answered 401 invalid_client.*KAFKA_SASL_OAUTH_CLIENT_SECRET/,
  ],
  [
    "another client's scope",
    oauth,
    { KAFKA_SASL_OAUTH_SCOPE: 'billing' },
    /invalid_scope.*Check KAFKA_SASL_OAUTH_SCOPE/,
  ],
  [
    'a token for another audience',
    oauth,
    { KAFKA_SASL_OAUTH_CLIENT_ID: 'stranger' },
    /refused the OAuth token.*invalid_token.*KAFKA_SASL_OAUTH_AUDIENCE/,
  ],
  [
    'a wrong extension',
    oauth,
    { KAFKA_SASL_OAUTH_EXTENSIONS: 'logicalCluster=lkc-2' },
    /no such cluster.*KAFKA_SASL_OAUTH_EXTENSIONS/,
  ],
  [
    'a wrong token URL',
    () => ({ ...oauth(), KAFKA_SASL_OAUTH_TOKEN_URL: `${issuerUrl}/none` }),
    {},
    /answered 404.*Set KAFKA_SASL_OAUTH_TOKEN_URL/,
  ],
  [
    'an issuer that is away',
    async () => ({ ...oauth(), KAFKA_SASL_OAUTH_TOKEN_URL: `http://127.0.0.1:${await freePort()}` }),
    {},
    /ECONNREFUSED.*Check KAFKA_SASL_OAUTH_TOKEN_URL/,
  ],
  [
    'a wrong AWS key',
    iam,
    { AWS_SECRET_ACCESS_KEY: 'not-the-secret' },
    /refused the AWS signature.*AWS credentials/,
  ],
  [
    'a wrong region',
    iam,
    { KAFKA_SASL_AWS_REGION: 'us-east-1' },
    /refused the AWS signature.*KAFKA_SASL_AWS_REGION/,
  ],
  [
    'half an AWS key',
    iam,
    { AWS_ACCESS_KEY_ID: undefined },
    /no AWS credentials were found.*AWS_ACCESS_KEY_ID/,
  ],
])('%s stops the start with the cause and the setting', async (_, base, more, message) => {
  const { code, output } = await runCommand(['serve', 'ingestion'], {
    ...installation.env,
    ...(await base()),
    ...more,
  });
  expect(output).toMatch(message);
  expect(output).not.toMatch(/the-secret|made-up-se|eyJ|aHR0c|\n\s+at /);
  expect(code).toBe(1);
});
