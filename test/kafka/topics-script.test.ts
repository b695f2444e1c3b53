// Kafka's shell tools are not among the broker's jars, so stand-ins for them print what the script asks of them.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@hookyard/testing';
import { runCommand } from '../support/command.js';

const TOOL = '#!/bin/sh\ncase "$*" in *"$REFUSED"*) exit 1 ;; esac\necho "${0##*/} $*"\n';
const CREATE =
  'kafka-topics.sh --bootstrap-server kafka:9092 --create --if-not-exists --topic flow.changed --partitions 1 --config max.message.bytes=25165824 --config cleanup.policy=compact';
let folder, script;

beforeAll(async () => {
  folder = await temporaryFolder();
  for (const tool of ['kafka-topics.sh', 'kafka-configs.sh'])
    writeFileSync(join(folder, tool), TOOL, { mode: 0o700 });
  script = (await runCommand(['topics'], {})).output;
});
afterAll(() => rmSync(folder, { recursive: true }));

/** The calls about one topic that succeed, when the tools refuse every call that has the text `REFUSED`. */
function callsFor(topic, args, REFUSED = 'nothing') {
  return execFileSync('/bin/sh', ['-c', script, 'topics.sh', ...args], {
    env: { PATH: folder, KAFKA_BROKERS: 'kafka:9092', REFUSED },
    encoding: 'utf8',
    stdio: 'pipe',
  })
    .split('\n')
    .filter((call) => call.includes(`--topic ${topic} `));
}

test.each([
  [[], 2, '--replication-factor 3'],
  [['--replication-factor', '1'], 1, '--replication-factor 1'],
  [['--replication-factor=2'], 1, '--replication-factor=2'],
])('with the arguments %j, a new topic needs %i replicas in sync', (args, inSync, replicas) => {
  expect(callsFor('flow.changed', args)[0]).toBe(
    `${CREATE} --config min.insync.replicas=${inSync} --config unclean.leader.election.enable=false --config message.timestamp.type=LogAppendTime --config segment.ms=86400000 --config max.compaction.lag.ms=86400000 --config segment.bytes=16777216 --config compression.type=uncompressed ${replicas}`,
  );
});

test('a topic that exists gets the settings that are safe for any topic', () => {
  const alter =
    'kafka-configs.sh --bootstrap-server kafka:9092 --command-config my.properties --alter --topic event.published --add-config';
  expect(callsFor('event.published', ['--command-config', 'my.properties']).slice(1)).toEqual([
    `${alter} retention.bytes=-1`,
    `${alter} unclean.leader.election.enable=false`,
  ]);
});

test('where a setting is refused, a topic is made without those that managed clusters refuse', () => {
  expect(callsFor('flow.changed', [], 'unclean')).toEqual([
    `${CREATE} --config min.insync.replicas=2 --config message.timestamp.type=LogAppendTime --config segment.ms=86400000 --config max.compaction.lag.ms=604800000 --config segment.bytes=52428800 --replication-factor 3`,
  ]);
});

test('where that is refused too, the script fails', () => {
  expect(() => callsFor('flow.changed', [], 'max.message.bytes')).toThrow('Command failed');
});
