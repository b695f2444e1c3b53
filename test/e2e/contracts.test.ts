import { execFile } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Parser } from '@asyncapi/parser';
import { topics } from '@hookyard/contracts';
import { pythonWith } from '@hookyard/embedded';
import { eventually, Receiver, temporaryFolder, TestFlow } from '@hookyard/testing';
import Ajv from 'ajv';
import { CloudEvent, HTTP, Kafka } from 'cloudevents';
import { INVOICE, useInstallation } from '../support/installation.js';
import { kafkaOf, withProducer } from '../support/kafka.js';
import { APPEND } from '../support/tables.js';

const at = useInstallation();
const EXACT = '{"z":12345678901234567890,"1":19.50}';

describe('CloudEvents', () => {
  const cloudEvent = (attributes) =>
    new CloudEvent({
      type: 'document.processed',
      source: 'urn:parser',
      mailbox: 'invoices',
      datacontenttype: 'application/json',
      time: '2026-01-02T03:04:05.000Z',
      data: 'DATA',
      ...attributes,
    });
  /** The package would round these digits, so they go in after it has written the message. */
  const exact = (text) => String(text).replace(/"DATA"|^DATA$/g, EXACT);
  const post = ({ headers, body }, path = '/v1/events') =>
    at.tenant.api.withHeaders(headers).call('POST', path, exact(body));
  const produce = (...messages) =>
    withProducer(at.installation, (_, producer) =>
      producer.send({
        topic: `${at.installation.prefix}document.processed`,
        // The package leaves some headers undefined, which KafkaJS cannot write.
        messages: messages.map(({ headers, body }) => ({
          key: 'one',
          headers: JSON.parse(JSON.stringify(headers)),
          value: exact(body),
        })),
      }),
    );

  test('each mode over HTTP and Kafka is delivered with its exact digits', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start();
    await tenant.webhook(receiver.url);
    const named = (name, more) => cloudEvent({ id: `id-${name}`, subject: name, ...more });
    const batch = {
      headers: { 'content-type': 'application/cloudevents-batch+json' },
      body: JSON.stringify([named('first'), named('second')]),
    };
    const answers = [
      await post(HTTP.structured(named('structured'))),
      await post(HTTP.binary(named('binary'))),
      await post(HTTP.structured(named('base64', { data: Buffer.from(EXACT) }))),
      await post(batch, '/v1/events/batch'),
    ];
    expect(answers.map(({ status, body }) => [status, body])).toEqual([
      [202, { id: 'id-structured' }],
      [202, { id: 'id-binary' }],
      [202, { id: 'id-base64' }],
      [202, { ids: ['id-first', 'id-second'] }],
    ]);
    await produce(
      Kafka.structured(named('kafka-structured', { account: tenant.id })),
      Kafka.binary(named('kafka-binary', { account: tenant.id })),
    );
    const names = ['structured', 'binary', 'base64', 'first', 'second', 'kafka-structured', 'kafka-binary'];
    const got = (await receiver.received(names.length)).map(({ headers, body }) => [
      headers['hookyard-document'],
      body,
    ]);
    expect(got.sort()).toEqual(names.map((name) => [name, EXACT]).sort());
  });

  test('two sources with one id are two events, and one source with it twice is one, whichever way it comes', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start();
    await tenant.webhook(receiver.url);
    const from = (source) => cloudEvent({ id: '1', subject: 'shared', source, account: tenant.id });
    await post(HTTP.structured(from('urn:a')));
    await post(HTTP.binary(from('urn:b')));
    await post(HTTP.binary(from('urn:a')));
    await produce(Kafka.binary(from('urn:b')));
    await eventually(async () => {
      const kinds = (await tenant.document('shared')).story.map(({ kind }) => kind);
      expect(kinds.sort()).toEqual(['delivered', 'delivered', 'received', 'received', 'repeat', 'repeat']);
    });
    expect(new Set(receiver.ids).size).toBe(2);
    expect(receiver.requests).toHaveLength(2);
  });

  test('a source stands in for the mailbox, and a header is percent-decoded', async () => {
    const { headers, body } = HTTP.binary(cloudEvent({ source: 'invoices', subject: 'Zo%C3%AB/1' }));
    delete headers['ce-mailbox'];
    expect((await post({ headers, body })).status).toBe(202);
    expect((await at.tenant.document('Zoë/1')).id).toBe('Zoë/1');
  });

  test('a refusal names the attribute, and a rejection can be retried', async () => {
    const { tenant } = at;
    const pointers = async (message) => (await post(message)).body.errors.map(({ pointer }) => pointer);
    expect(await pointers(HTTP.structured(cloudEvent({})))).toEqual(['/subject']);
    expect(
      await pointers({
        headers: {},
        body: { toString: () => JSON.stringify({ ...cloudEvent({}).toJSON(), specversion: '0.3' }) },
      }),
    ).toEqual(['/specversion']);

    await produce(Kafka.binary(cloudEvent({ subject: 'late', account: tenant.id, mailbox: 'later' })));
    await eventually(async () =>
      expect(await tenant.api.all('/v1/rejections')).toMatchObject([{ code: 'unknown_mailbox' }]),
    );
    await tenant.api.post('/v1/mailboxes', { id: 'later' });
    await tenant.api.post('/v1/rejections/retry', {});
    expect((await tenant.document('late', 'processed', 'later')).id).toBe('late');
  });
});

test('the Python producer of the manual gets an event delivered, once however often it runs', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  const [, script] = /```python\n(.*?)```/s.exec(readFileSync('docs/producers.md', 'utf8'));
  const { KAFKA_BROKERS, HOOKYARD_TOPIC_PREFIX } = installation.env;
  const folder = await temporaryFolder();
  const KAFKA_CONFIG = `${folder}/kafka.conf`;
  writeFileSync(KAFKA_CONFIG, `# The shared broker is open.\nbootstrap.servers=${KAFKA_BROKERS}\n`);
  const env = { ...process.env, KAFKA_CONFIG, HOOKYARD_TOPIC_PREFIX, HOOKYARD_ACCOUNT: tenant.id };
  for (let run = 0; run < 2; run++)
    await promisify(execFile)(await pythonWith('confluent_kafka'), ['-c', script], { env });
  rmSync(folder, { recursive: true });
  await eventually(async () =>
    expect((await tenant.document('inv-9')).story.map(({ kind }) => kind)).toContain('repeat'),
  );
  expect(receiver.bodies).toEqual(['{"number": "9", "customer": "Zoë"}']);
});

test('the AsyncAPI document passes its parser, and has every topic', async () => {
  const { document, diagnostics } = await new Parser().parse(await at.tenant.api.get('/asyncapi.json'));
  const ERROR_OR_WARNING = 1;
  expect(
    diagnostics
      .filter(({ severity }) => severity <= ERROR_OR_WARNING)
      .map(({ message, path }) => [message, path.join('/')]),
  ).toEqual([]);
  expect(
    document
      .channels()
      .all()
      .map((channel) => channel.address())
      .sort(),
  ).toEqual(
    Object.values(topics)
      .map((topic) => at.installation.prefix + topic)
      .sort(),
  );
});

test('the records of every topic are valid by its schema, and a wrong one is not', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start((_, { path }) => Number(path.slice(1)));
  for (const status of [200, 410, 500])
    await tenant.webhook(`${receiver.url}/${status}`, { retry: { delays: [] } });
  await tenant.send('one', INVOICE);
  await tenant.send('two', '{}', { type: 'template.needed' });
  await tenant.send(undefined, '[{"a":1}]', { type: 'task.data', task: { id: 1, name: 'Task', urls: [] } });
  await tenant.send(undefined, 'null', { type: 'order.paid' });
  await withProducer(installation, (produce) =>
    produce('event.published', { account: tenant.id, type: 'order.paid', mailbox: 'none', data: 1 }),
  );
  await (await TestFlow.create(tenant.api, [APPEND])).post({ n: 1 });
  const [failed] = await tenant
    .deliveries('failed', 2)
    .then((all) => all.filter(({ responseStatus }) => responseStatus !== 410));
  await tenant.api.post(`/v1/deliveries/${failed.id}/resend`);

  const { prefix } = installation;
  const heads = new Map(Object.values(topics).map((topic) => [topic, []]));
  const consumer = kafkaOf(installation).consumer({ groupId: `${prefix}another-team`, maxWaitTimeInMs: 100 });
  await consumer.connect();
  try {
    await consumer.subscribe({
      topics: [...heads.keys()].map((topic) => prefix + topic),
      fromBeginning: true,
    });
    await consumer.run({
      eachMessage: async ({ topic, message }) => {
        const head = JSON.parse(message.value.toString().split('\n')[0]);
        // The schemas describe Hookyard's own format.
        if (!head.specversion && !message.headers.ce_specversion)
          heads.get(topic.slice(prefix.length)).push(head);
      },
    });
    await eventually(() => expect([...heads].filter(([, found]) => found.length === 0)).toEqual([]));
  } finally {
    await consumer.disconnect();
  }
  for (const [topic, found] of heads) {
    const validate = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(
      await tenant.api.get(`/schemas/${topic}.json`),
    );
    for (const head of found)
      expect([topic, validate(head) || [head, validate.errors]]).toEqual([topic, true]);
    expect([topic, validate({})]).toEqual([topic, false]);
  }
});
