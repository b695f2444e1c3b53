// One broker serves all the cases. It has a policy, and defaults that lose records: it keeps one byte of each partition.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { brokerSettings, findJars, newClusterId } from '@hookyard/embedded';
import { Broker, eventually, freePort, Installation, Receiver, temporaryFolder } from '@hookyard/testing';
import { runCommand } from '../support/command.js';
import { SETUP_MS } from '../support/installation.js';
import { shareServers } from '../support/servers/share.js';
import { stockProducer, withClient } from './broker.js';
import { stock } from './stock.js';
import { makeTopicsByHand, namesOf, ownConfig } from './topic-admin.js';

const MIB = 2 ** 20;
const FITTING = { HOOKYARD_MAX_EVENT_BYTES: String(2 * MIB), HOOKYARD_MAX_BODY_BYTES: String(3 * MIB) };
let folder, broker, address, kafka, admin, installation;

beforeAll(async () => {
  folder = await temporaryFolder();
  const ports = { broker: await freePort(), controller: await freePort() };
  const classPath = join(await findJars(), '*');
  execFileSync('javac', ['--release', '17', '-cp', classPath, '-d', folder, 'test/kafka/ManagedPolicy.java']);
  const settings = {
    ...brokerSettings(ports, join(folder, 'data')),
    'create.topic.policy.class.name': 'ManagedPolicy',
    'alter.config.policy.class.name': 'ManagedPolicy',
    'log.retention.bytes': 1,
    'log.segment.bytes': 8 * MIB,
    'log.retention.check.interval.ms': 200,
    'log.initial.task.delay.ms': 0,
    'unclean.leader.election.enable': 'true',
  };
  broker = await Broker.format(folder, settings, [`--cluster-id=${newClusterId()}`]);
  await broker.start();
  address = `127.0.0.1:${ports.broker}`;
  kafka = new stock.Kafka({
    brokers: [address],
    logLevel: stock.logLevel.NOTHING,
    connectionTimeout: 30_000,
  });
  admin = kafka.admin();
  await admin.connect();
  installation = new Installation(await shareServers(), {
    KAFKA_BROKERS: address,
    HOOKYARD_KAFKA_PARTITIONS: '1',
  });
}, SETUP_MS);

afterEach(async () => {
  await Promise.all(installation.programs.map((program) => program.stop('SIGKILL')));
  await Receiver.closeAll();
});

afterAll(async () => {
  await installation?.destroy();
  await admin?.disconnect();
  await broker?.stop();
  rmSync(folder, { recursive: true });
});

const start = (prefix, env = {}) =>
  installation.serve(['ingestion'], { HOOKYARD_TOPIC_PREFIX: prefix, ...env });

/** The lines with which the start ends. */
async function failedStart(prefix, env = {}) {
  const { code, output } = await runCommand(['serve', 'ingestion'], {
    ...installation.env,
    HOOKYARD_TOPIC_PREFIX: prefix,
    ...env,
  });
  expect(code).toBe(1);
  return output.split('\n');
}

test('a new topic keeps records that a topic with the defaults of the broker loses', async () => {
  await start('new.');
  await admin.createTopics({ topics: [{ topic: 'inheriting' }], waitForLeaders: false });
  await eventually(() => admin.fetchTopicOffsets('inheriting'));
  await withClient(stockProducer({ kafka }), async (producer) => {
    // The second trim of the other topic comes after a whole round over all topics.
    for (const [topic, lost] of [['new.event.published'], ['inheriting', 2], ['inheriting', 5]]) {
      for (let n = 0; n < 3; n++)
        await producer.send({ topic, messages: [{ value: Buffer.alloc(5 * MIB) }] });
      if (lost)
        await eventually(async () =>
          expect((await admin.fetchTopicOffsets(topic))[0].low).toBe(String(lost)),
        );
    }
  });
  expect(await admin.fetchTopicOffsets('new.event.published')).toMatchObject([{ low: '0', high: '3' }]);
  expect(await ownConfig(admin, 'new.event.published')).toMatchObject({
    'retention.bytes': '-1',
    'unclean.leader.election.enable': 'false',
    'min.insync.replicas': '1',
  });
});

test('topics that inherit a size limit stop a start that only checks them, and another start mends them', async () => {
  await makeTopicsByHand(admin, 'old.', 1);
  const lines = await failedStart('old.', { HOOKYARD_MANAGE_TOPICS: 'false' });
  const streams = namesOf('old.', 'streams').sort();
  expect(lines.slice(0, -3).sort()).toEqual(
    streams.map((name) => `The topic ${name} needs retention.bytes=-1.`),
  );
  const [, names] =
    /^for topic in (.*); do kafka-configs\.sh .* --alter --topic \$topic --add-config retention\.bytes=-1; done$/.exec(
      lines.at(-1),
    );
  expect(names.split(' ').sort()).toEqual(streams);

  await start('old.');
  expect(await ownConfig(admin, 'old.event.published')).toEqual({
    'compression.type': 'uncompressed',
    'max.message.bytes': '25165824',
    'message.timestamp.type': 'LogAppendTime',
    'retention.bytes': '-1',
    'retention.ms': '2592000000',
    'segment.ms': '86400000',
  });
});

test('a first start stops if named brokers have never joined, unless it is told how many replicas to make', async () => {
  const KAFKA_BROKERS = [address, `127.0.0.1:${await freePort()}`].join();
  expect(await failedStart('early.', { KAFKA_BROKERS })).toEqual([
    expect.stringMatching(
      /^Kafka refuses to create early\..*only 1 broker\(s\) are registered.* speaks of 2 brokers.*Start the other brokers, or set HOOKYARD_KAFKA_REPLICAS/,
    ),
  ]);
  expect(await failedStart('early.', { HOOKYARD_KAFKA_REPLICAS: '3' })).toEqual([
    expect.stringMatching(
      /only 1 broker\(s\) are registered\." Set HOOKYARD_KAFKA_REPLICAS to a number that it takes\.$/,
    ),
  ]);
  await start('early.', { KAFKA_BROKERS, HOOKYARD_KAFKA_REPLICAS: '1' });
});

test.each([
  [
    'too large a record',
    'cloud.',
    {},
    'all',
    `"Config property 'max.message.bytes' with value '25165824' is higher than the maximum allowed value of 8388608." It takes a max.message.bytes of 8388608. To fit that, set HOOKYARD_MAX_EVENT_BYTES=2097152 and HOOKYARD_MAX_BODY_BYTES=3145728.`,
  ],
  [
    'too many partitions',
    'cloud-wide.',
    { ...FITTING, HOOKYARD_KAFKA_PARTITIONS: '11' },
    'streams',
    '"You may not create more than the maximum number of partitions" Set HOOKYARD_KAFKA_PARTITIONS to a number that it takes.',
  ],
  [
    'too long a retention',
    'capped.',
    {},
    'streams',
    `"Config property 'retention.ms' with value '2592000000' is higher than the maximum allowed value of 604800000." It takes a retention.ms of 604800000. To fit that, set HOOKYARD_RETENTION_DAYS=7.`,
  ],
])("%s stops the start with the broker's reason and the setting", async (_, prefix, env, which, reason) => {
  expect(await failedStart(prefix, env)).toEqual([
    `Kafka refuses to create ${namesOf(prefix, which).join(', ')}. Its reason: ${reason}`,
  ]);
});

test("a size limit that the broker will not lift stops the start with the broker's reason", async () => {
  const lines = await failedStart('capped-size.', { HOOKYARD_RETENTION_DAYS: '7' });
  expect(lines).toContain('The topic capped-size.event.published needs retention.bytes=-1.');
  expect(lines.at(-1)).toMatch(
    /^Kafka refuses to change capped-size\..* Its reason: "Config property 'retention\.bytes' with value '-1' is lower than the minimum allowed value of 0\." Ask the cluster's owner to allow it\.$/,
  );
});

test('with the limits that it was told to set, it fits the policy and sends the largest event and body', async () => {
  const env = { ...FITTING, HOOKYARD_TOPIC_PREFIX: 'cloud-fit.' };
  // Two processes that start together race to make the topics.
  await Promise.all([installation.serve([], env), installation.serve(['ingestion'], env)]);
  expect(await ownConfig(admin, 'cloud-fit.registry.changed')).toEqual({
    'cleanup.policy': 'compact',
    'max.compaction.lag.ms': '604800000',
    'max.message.bytes': '8388608',
    'message.timestamp.type': 'LogAppendTime',
    'min.insync.replicas': '1',
    'segment.bytes': '52428800',
    'segment.ms': '86400000',
  });

  const [tenant, receiver] = [await installation.tenant(), await Receiver.start()];
  await tenant.webhook(receiver.url, { transform: '{"a": text, "b": $substring(text, 0, 1048576)}' });
  const text = 'x'.repeat(2 * MIB - 200);
  await tenant.send('large', JSON.stringify({ text }));
  await tenant.document('large');
  expect(receiver.bodies.map((body) => body.length)).toEqual([3 * MIB - 200 + '{"a":"","b":""}'.length]);

  await Promise.all(installation.programs.map((program) => program.stop('SIGKILL')));
  const lines = await failedStart('cloud-fit.');
  expect(lines.at(-1)).toMatch(
    /^Kafka refuses to change .*'max\.message\.bytes'.* set HOOKYARD_MAX_EVENT_BYTES=2097152 and HOOKYARD_MAX_BODY_BYTES=3145728\.$/,
  );
});
