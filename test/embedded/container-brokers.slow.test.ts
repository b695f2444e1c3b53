// No Docker engine is needed. A broker runs as a process here, with the settings that its container would be given.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { kafkaService, newClusterId } from '@hookyard/embedded';
import { Broker, freePort, temporaryFolder } from '@hookyard/testing';
import { parse } from 'yaml';
import { admissionAt } from '../support/broker-port.js';
import { SETUP_MS } from '../support/installation.js';

const PASSWORD = '0123456789abcdef';
let folder, broker;

/** Kafka's image turns each variable into a setting in this way. */
async function start(environment) {
  const settings = Object.entries(environment)
    .filter(([name]) => name.startsWith('KAFKA_') && name !== 'KAFKA_HEAP_OPTS')
    .map(([name, value]) => [
      name.slice('KAFKA_'.length).toLowerCase().replaceAll('_', '.'),
      String(value).replaceAll('://:', '://127.0.0.1:'),
    ]);
  folder = await temporaryFolder();
  broker = await Broker.format(
    folder,
    { ...Object.fromEntries(settings), 'log.dirs': join(folder, 'data') },
    [`--cluster-id=${newClusterId()}`],
  );
  await broker.start();
}

afterEach(async () => {
  await broker?.stop();
  rmSync(folder, { recursive: true });
});

const admissions = async (port) => [
  await admissionAt(port),
  await admissionAt(port, 'wrong'),
  await admissionAt(port, PASSWORD),
];
const GUARDED = ['turned away', 'wrong password', 'admitted'];

test.each([undefined, 'false', 'true'])(
  "Compose's broker asks for the password, except on the producers' port if it is open: HOOKYARD_KAFKA_OPEN=%s",
  async (open) => {
    const dotEnv = { KAFKA_PASSWORD: PASSWORD, HOOKYARD_KAFKA_OPEN: open };
    const ports = { 9092: await freePort(), 9093: await freePort(), 9094: await freePort() };
    const file = readFileSync('docker-compose.yml', 'utf8')
      .replace(/\$\{(\w+):[-?]([^}]*)\}/g, (_, name, fallback) => dotEnv[name] ?? fallback)
      .replace(/\bkafka:(?=909)/g, '127.0.0.1:')
      .replace(/(?<=:)909[234]\b/g, (port) => ports[port]);
    const { kafka, delivery } = parse(file, { merge: true }).services;

    await start(kafka.environment);

    expect(delivery.environment).toMatchObject({
      KAFKA_BROKERS: `127.0.0.1:${ports[9094]}`,
      KAFKA_SASL_MECHANISM: 'plain',
      KAFKA_SASL_USERNAME: 'hookyard',
      KAFKA_SASL_PASSWORD: PASSWORD,
    });
    expect(await admissions(ports[9094])).toEqual(GUARDED);
    expect(await admissionAt(ports[9093], 'wrong')).toBe('wrong password');
    if (open === 'true') expect(await admissionAt(ports[9092])).toBe('admitted');
    else expect(await admissions(ports[9092])).toEqual(GUARDED);
  },
  SETUP_MS,
);

test(
  'the embedded broker asks for its password in Docker too',
  async () => {
    const ports = { broker: await freePort(), controller: await freePort() };

    await start(kafkaService(ports, newClusterId(), PASSWORD).environment);

    expect(await admissions(ports.broker)).toEqual(GUARDED);
    expect(await admissionAt(ports.controller, 'wrong')).toBe('wrong password');
  },
  SETUP_MS,
);
