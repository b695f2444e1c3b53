import { execFileSync } from 'node:child_process';
import { chownSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { topics } from '@hookyard/contracts';
import { DataFolder, startServers } from '@hookyard/embedded';
import {
  Api,
  eventually,
  freePort,
  HOOKYARD,
  Kcat,
  Program,
  Receiver,
  temporaryFolder,
  Tenant,
} from '@hookyard/testing';
import {
  AclOperationTypes,
  AclPermissionTypes,
  AclResourceTypes,
  ConfigResourceTypes,
  ResourcePatternTypes,
} from 'kafkajs';
import { PASSWORD, startSecuredBroker } from '../support/broker.js';
import { makeCertificate } from '../support/certificate.js';
import { runCommand, runDoctor } from '../support/command.js';
import { INVOICE, SETUP_MS } from '../support/installation.js';
import { query } from '../support/postgres.js';

const certificate = makeCertificate();
const OPERATOR_KEY = 'operator-key-of-this-test';
const NAMES = Object.values(topics);
const programs = [];
let broker, folder, postgres, env;

const asSuperuser = (text) => query({ env: { DATABASE_URL: postgres.databaseUrl } }, text);

function databaseUrl({
  user = 'app',
  password = PASSWORD,
  database = 'app',
  tls = `sslmode=verify-full&sslrootcert=${certificate.file}`,
} = {}) {
  return `postgres://${user}:${encodeURIComponent(password)}@${new URL(postgres.databaseUrl).host}/${database}?${tls}`;
}

/** Only TLS, for a user who owns one database and may do nothing else. */
async function securePostgres() {
  const data = folder.file('postgres/data');
  const { uid, gid } = statSync(data);
  const rules = 'host all hookyard 127.0.0.1/32 scram-sha-256\nhostssl all all 127.0.0.1/32 scram-sha-256\n';
  for (const [name, content] of [
    ['server.key', certificate.tls.key],
    ['server.crt', certificate.tls.cert],
    ['pg_hba.conf', rules],
  ]) {
    writeFileSync(join(data, name), content, { mode: 0o600 });
    chownSync(join(data, name), uid, gid);
  }
  for (const statement of [
    `create role app login password '${PASSWORD}'`,
    `create role guest login password '${PASSWORD}'`,
    'create database app owner app',
    'create database managed owner app',
    'alter system set ssl = on',
    'select pg_reload_conf()',
  ])
    await asSuperuser(statement);
}

function grant(user, resource, prefix, operations) {
  return broker.admin.createAcls({
    acl: operations.map((operation) => ({
      resourceType: AclResourceTypes[resource.toUpperCase()],
      resourceName: prefix,
      resourcePatternType: ResourcePatternTypes.PREFIXED,
      principal: `User:${user}`,
      host: '*',
      operation: AclOperationTypes[operation.replace(/\B[A-Z]/, '_$&').toUpperCase()],
      permissionType: AclPermissionTypes.ALLOW,
    })),
  });
}

/** Grants what the manual's kafka-acls.sh commands do, but for the operations or resources left out. */
async function grantAsDocumented(user, ...without) {
  const commands = readFileSync('docs/deployment.md', 'utf8')
    .replaceAll('\\\n', '')
    .match(/^kafka-acls\.sh .*/gm);
  expect(commands).toHaveLength(2);
  for (const command of commands) {
    const [, resource, prefix] = /--(topic|group) (\S+)/.exec(command);
    const operations = Array.from(command.matchAll(/--operation (\w+)/g), ([, name]) => name);
    if (!without.includes(resource))
      await grant(
        user,
        resource,
        prefix,
        operations.filter((name) => !without.includes(name)),
      );
  }
}

/** Runs the script of `hookyard topics`. The broker's jars have no kafka-topics.sh, so its calls go to an admin client. */
async function makeTopics() {
  const { code, output } = await runCommand(['topics'], {
    HOOKYARD_TOPIC_PREFIX: 'prod.',
    HOOKYARD_KAFKA_PARTITIONS: '2',
  });
  expect(code).toBe(0);
  writeFileSync(folder.file('kafka-topics.sh'), '#!/bin/sh\necho "$@"\n', { mode: 0o700 });
  writeFileSync(folder.file('kafka-configs.sh'), '#!/bin/sh\n', { mode: 0o700 });
  const calls = execFileSync('/bin/sh', ['-c', output, 'topics.sh', '--replication-factor', '1'], {
    env: { PATH: folder.path, KAFKA_BROKERS: broker.plain },
    encoding: 'utf8',
  });
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const options = {
    'bootstrap-server': text,
    create: flag,
    'if-not-exists': flag,
    topic: text,
    partitions: text,
    'replication-factor': text,
    config: { ...text, multiple: true },
  };
  const wanted = calls
    .trim()
    .split('\n')
    .map((call) => parseArgs({ args: call.split(' '), options }).values);
  await broker.admin.createTopics({
    waitForLeaders: false,
    topics: wanted.map((values) => ({
      topic: values.topic,
      numPartitions: Number(values.partitions),
      replicationFactor: Number(values['replication-factor']),
      configEntries: values.config.map((entry) => entry.split('=')).map(([name, value]) => ({ name, value })),
    })),
  });
  await eventually(async () => {
    for (const { topic } of wanted) await broker.admin.fetchTopicOffsets(topic);
  });
}

async function serve(more = {}, ...services) {
  const program = new Program([HOOKYARD, 'serve', ...services], { ...env, ...more });
  programs.push(program);
  const url = await program.ready();
  return { program, operator: new Api(() => url, OPERATOR_KEY) };
}

beforeAll(async () => {
  folder = await DataFolder.open(await temporaryFolder());
  postgres = await startServers({ folder, postgres: true, kafka: false, report() {} });
  await securePostgres();
  broker = await startSecuredBroker(certificate, [
    'hookyard',
    'maker',
    'stranger',
    'reader',
    'writer',
    'groupless',
    'blind',
  ]);
  await makeTopics();
  await grantAsDocumented('hookyard');
  await grantAsDocumented('CN=receiver.test');
  for (const [user, lacks] of Object.entries({
    reader: 'Write',
    groupless: 'group',
    blind: 'DescribeConfigs',
  }))
    await grantAsDocumented(user, lacks);
  await grant('writer', 'topic', 'prod.', ['Write', 'DescribeConfigs']);
  await grant('writer', 'group', 'prod.hookyard.', ['Read']);
  await grant('stranger', 'group', 'prod.hookyard.', ['Read']);
  env = {
    DATABASE_URL: databaseUrl(),
    KAFKA_BROKERS: broker.sasl,
    KAFKA_TLS_CA_FILE: certificate.file,
    KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
    KAFKA_SASL_USERNAME: 'hookyard',
    KAFKA_SASL_PASSWORD: PASSWORD,
    HOOKYARD_TOPIC_PREFIX: 'prod.',
    HOOKYARD_OPERATOR_KEY: OPERATOR_KEY,
    HOOKYARD_ENCRYPTION_KEY: 'encryption-key-of-this-test',
    HOOKYARD_ALLOW_TARGETS: '127.0.0.0/8',
  };
}, SETUP_MS);

afterEach(async () => {
  await Promise.all(programs.splice(0).map((program) => program.stop()));
  await Receiver.closeAll();
});

afterAll(async () => {
  await broker?.stop();
  await postgres?.stop();
  await folder.close();
  for (const path of [folder.path, certificate.folder]) rmSync(path, { recursive: true });
});

const NO_SASL = { KAFKA_SASL_MECHANISM: '', KAFKA_SASL_USERNAME: '', KAFKA_SASL_PASSWORD: '' };

test('with TLS, SCRAM, the least ACLs, topics made beforehand and no superuser, it does the main job', async () => {
  const { program, operator } = await serve();
  const tenant = await Tenant.create(operator);
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  await tenant.send('over-http', INVOICE);
  await tenant.document('over-http');
  await new Kcat(broker.plain).produce('prod.document.processed', [
    `{"account":"${tenant.id}","mailbox":"invoices","document":"over-kafka","data":{"n":1.0}}`,
  ]);
  await tenant.document('over-kafka');
  expect(receiver.bodies).toEqual([INVOICE, '{"n":1.0}']);

  expect((await broker.admin.listTopics()).filter((name) => !name.startsWith('__')).sort()).toEqual(
    NAMES.map((name) => `prod.${name}`).sort(),
  );
  const { groups } = await broker.admin.listGroups();
  expect(groups.filter(({ groupId }) => !groupId.startsWith('prod.hookyard.'))).toEqual([]);
  expect((await operator.get('/asyncapi.json')).channels['event.published'].address).toBe(
    'prod.event.published',
  );
  expect(
    await asSuperuser(
      `select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid) where usename = 'app'`,
    ),
  ).toEqual([{ ssl: true }]);

  const { code, all, faults } = await runDoctor(env);
  expect([code, faults]).toEqual([0, []]);
  expect(all).toContainEqual(['ok', 'postgres', expect.stringMatching(/answers, over TLS\.$/)]);
  expect(await program.stop()).toBe(0);
  expect(program.output).not.toMatch(/"level":[456]0|pass=word|pass%3Dword/);
});

test.each([
  ['SASL PLAIN', () => ({ KAFKA_SASL_MECHANISM: 'plain' })],
  [
    'a client certificate',
    () => ({
      ...NO_SASL,
      KAFKA_BROKERS: broker.mutual,
      KAFKA_TLS_CERT_FILE: certificate.file,
      KAFKA_TLS_KEY_FILE: join(certificate.folder, 'key.pem'),
    }),
  ],
])('it signs in with %s', async (_, more) => {
  const { operator } = await serve(more(), 'ingestion', 'registry');
  expect(await (await Tenant.create(operator)).send('one', '{}', { id: 'one' })).toEqual({ id: 'one' });
});

test('where it may, it makes its own topics beside those of another installation, and raises their limits', async () => {
  await grant('maker', 'topic', 'test.', ['Read', 'Write', 'DescribeConfigs', 'Create', 'AlterConfigs']);
  await grant('maker', 'group', 'test.hookyard.', ['Read']);
  const own = {
    KAFKA_SASL_USERNAME: 'maker',
    HOOKYARD_TOPIC_PREFIX: 'test.',
    HOOKYARD_KAFKA_PARTITIONS: '1',
    DATABASE_URL: databaseUrl({ database: 'managed' }),
  };
  const { operator } = await serve(own, 'registry');
  expect(await operator.all('/v1/accounts')).toEqual([]);
  await serve({ ...own, HOOKYARD_RETENTION_DAYS: '40' }, 'ingestion');
  const { resources } = await broker.admin.describeConfigs({
    resources: [
      {
        type: ConfigResourceTypes.TOPIC,
        name: 'test.event.published',
        configNames: ['retention.ms', 'message.timestamp.type'],
      },
    ],
  });
  expect(
    Object.fromEntries(
      resources[0].configEntries.map(({ configName, configValue }) => [configName, configValue]),
    ),
  ).toEqual({ 'retention.ms': String(40 * 86_400_000), 'message.timestamp.type': 'LogAppendTime' });
});

test.each([
  [
    'a wrong password',
    () => ({ KAFKA_SASL_PASSWORD: 'not-the-secret' }),
    /Check KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD\.$/,
  ],
  [
    'a mechanism that is not offered',
    () => ({ KAFKA_SASL_MECHANISM: 'scram-sha-256' }),
    /Set KAFKA_SASL_MECHANISM to one/,
  ],
  ['no SASL', () => NO_SASL, /KAFKA_SASL_MECHANISM/],
  [
    'SASL to a listener without',
    () => ({ KAFKA_TLS_CA_FILE: '', KAFKA_BROKERS: broker.plain }),
    /Unset KAFKA_SASL_MECHANISM/,
  ],
  ['no TLS', () => ({ KAFKA_TLS_CA_FILE: '' }), /KAFKA_TLS and/],
  ['TLS to a plain listener', () => ({ ...NO_SASL, KAFKA_BROKERS: broker.plain }), /KAFKA_TLS and/],
  ['an unknown authority', () => ({ KAFKA_TLS_CA_FILE: '', KAFKA_TLS: 'true' }), /Set KAFKA_TLS_CA_FILE/],
  ['no client certificate', () => ({ ...NO_SASL, KAFKA_BROKERS: broker.mutual }), /KAFKA_TLS_CERT_FILE/],
  [
    'a key that is not one',
    () => ({ KAFKA_TLS_CERT_FILE: certificate.file, KAFKA_TLS_KEY_FILE: certificate.file }),
    /^KAFKA_TLS_KEY_FILE/,
  ],
  [
    'a broker that is away',
    async () => ({ KAFKA_BROKERS: `127.0.0.1:${await freePort()}` }),
    /Check KAFKA_BROKERS, and that the server runs/,
  ],
  ['another prefix', () => ({ HOOKYARD_TOPIC_PREFIX: 'staging.' }), /HOOKYARD_TOPIC_PREFIX/],
  [
    'topics that it may not make',
    () => ({ KAFKA_SASL_USERNAME: 'stranger' }),
    /missing, or hidden from this user: prod\.document\.processed.*`hookyard topics`/s,
  ],
  [
    'a limit that it may not raise',
    () => ({ HOOKYARD_RETENTION_DAYS: '31' }),
    /prod\.document\.processed needs retention\.ms of at least 2678400000.*kafka-configs\.sh/s,
  ],
  [
    'no right to write',
    () => ({ KAFKA_SASL_USERNAME: 'reader' }),
    /not authorized to write prod\.document\.processed.*Grant/,
  ],
  [
    'no right to read',
    () => ({ KAFKA_SASL_USERNAME: 'writer' }),
    /not authorized to read prod\.document\.processed.*Grant/,
  ],
  ['no right to the groups', () => ({ KAFKA_SASL_USERNAME: 'groupless' }), /group.*Grant/i],
  ["no right to topics' settings", () => ({ KAFKA_SASL_USERNAME: 'blind' }), /Grant/],
  [
    'a wrong Postgres password',
    () => ({ DATABASE_URL: databaseUrl({ password: 'not-the-secret' }) }),
    /Check the user and password in DATABASE_URL/,
  ],
  [
    'a password that is not encoded',
    () => ({ DATABASE_URL: 'postgres://app:not-the-secret/#?@127.0.0.1/app' }),
    /^DATABASE_URL .*percent-encode/i,
  ],
  [
    'Postgres without TLS',
    () => ({ DATABASE_URL: databaseUrl({ tls: '' }) }),
    /Add sslmode=verify-full to DATABASE_URL/,
  ],
  [
    'an unknown Postgres authority',
    () => ({ DATABASE_URL: databaseUrl({ tls: 'sslmode=verify-full' }) }),
    /Add sslrootcert=<file> to DATABASE_URL/,
  ],
  [
    "a missing file of Postgres's authority",
    () => ({ DATABASE_URL: databaseUrl({ tls: `sslrootcert=${folder.file('none.pem')}` }) }),
    /files that DATABASE_URL names/,
  ],
  [
    'a database that is not there',
    () => ({ DATABASE_URL: databaseUrl({ database: 'none' }) }),
    /Create that database.*DATABASE_URL/,
  ],
  [
    'a user who may make no schema',
    () => ({ DATABASE_URL: databaseUrl({ user: 'guest', database: 'postgres' }) }),
    /DATABASE_URL must own the database/,
  ],
])('%s stops the start with the setting and the remedy', async (_, more, message) => {
  const { code, output } = await runCommand(['serve', 'registry'], { ...env, ...(await more()) });

  expect(output).toMatch(message);
  expect(output).not.toMatch(/not-the-secret|pass=word|pass%3Dword|\n\s+at /);
  expect(code).toBe(1);
});
