import { readFileSync, rmSync } from 'node:fs';
import { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } from 'kafkajs';
import { PASSWORD, startSecuredBroker } from '../support/broker.js';
import { makeCertificate } from '../support/certificate.js';
import { useInstallation } from '../support/installation.js';
import { makeTopic, recordsIn } from '../support/topics.js';

const [certificate, stranger] = [makeCertificate(), makeCertificate()];
const ca = readFileSync(certificate.file, 'utf8');
const identityOf = ({ tls }) => ({ ca, cert: String(tls.cert), key: String(tls.key) });
const user = (more = {}) => ({ user: 'writer', password: PASSWORD, ...more });
let broker;

const at = useInstallation({ HOOKYARD_ALLOW_TARGETS: '127.0.0.1/32' }, async (installation) => {
  [broker] = await Promise.all([startSecuredBroker(certificate, ['writer', 'other']), installation.serve()]);
  await makeTopic(broker.plain, 'orders');
  const mayWrite = (principal) => ({
    resourceType: AclResourceTypes.TOPIC,
    resourceName: 'orders',
    resourcePatternType: ResourcePatternTypes.LITERAL,
    principal,
    host: '*',
    operation: AclOperationTypes.WRITE,
    permissionType: AclPermissionTypes.ALLOW,
  });
  await broker.admin.createAcls({ acl: ['User:writer', 'User:CN=receiver.test'].map(mayWrite) });
});
afterAll(async () => {
  await broker?.stop();
  for (const { folder } of [certificate, stranger]) rmSync(folder, { recursive: true });
});

async function send(listener, fields, tls, status) {
  const destination = { type: 'kafka', brokers: broker[listener], topic: 'orders', ...fields };
  const webhook = await at.tenant.webhook(undefined, { destination, tls, retry: { delays: [0.5] } });
  await at.tenant.send('doc');
  return at.tenant.delivery(webhook, status);
}

test.each([
  ['PLAIN', 'sasl', { sasl: user() }, { ca }],
  ['SCRAM', 'sasl', { sasl: user({ mechanism: 'SCRAM-SHA-512' }) }, { ca }],
  ['a client certificate', 'mutual', {}, identityOf(certificate)],
])('a user who may only write to the topic signs in with %s', async (_, listener, fields, tls) => {
  const { id } = await send(listener, fields, tls, 'succeeded');
  expect((await recordsIn(broker.plain, 'orders')).filter(({ key }) => key === id)).toHaveLength(1);
});

const scram = (more) => ({ sasl: user({ mechanism: 'scram-sha-512', ...more }) });

test.each([
  [/^sign_in_failed: .*Invalid username or password/, 1, 'sasl', { sasl: user({ password: 'no' }) }, { ca }],
  [/^sign_in_failed: .*invalid credentials/, 1, 'sasl', scram({ password: 'no' }), { ca }],
  [
    /^sign_in_failed: .*offers only .*SCRAM-SHA-512/,
    1,
    'sasl',
    scram({ mechanism: 'scram-sha-256' }),
    { ca },
  ],
  [/^broker_error: .*may not write/, 1, 'sasl', { sasl: user({ user: 'other' }) }, { ca }],
  [/^connection_closed: .*needs ssl or sasl/, 2, 'sasl', {}, { ca }],
  [/^connection_closed: .*needs ssl or sasl/, 2, 'mutual', {}, null],
  [/^tls: .*self-signed/, 2, 'sasl', { ssl: true, sasl: user() }, null],
  [/^tls: /, 2, 'mutual', {}, identityOf(stranger)],
  [/^target_blocked: The cluster advertises .*127\.0\.0\.2 is not a public/, 1, 'astray', {}, null],
])('%s after %d attempts', async (cause, tries, listener, fields, tls) => {
  const { error, detail, attempts } = await send(listener, fields, tls, 'failed');
  expect([`${error}: ${detail}`, attempts.length]).toEqual([expect.stringMatching(cause), tries]);
});
