import { eventually, freePort, Receiver, Relay } from '@hookyard/testing';
import { Webhook } from 'standardwebhooks';
import { startMoto } from '../support/aws/moto.js';
import { useInstallation } from '../support/installation.js';
import { makeTopic, recordsIn } from '../support/topics.js';

const HOSTS_KEY = {
  AWS_ACCESS_KEY_ID: 'HOSTSKEY',
  AWS_SECRET_ACCESS_KEY: 'hosts-secret',
  AWS_SESSION_TOKEN: 'hosts-token',
};
/** No parser would write these bytes again as they are. */
const DATA = '{ "total":19.50, "id":12345678901234567890,\n"name":"Zoë 🙂 <&>\\u0041"}';
const NO_RETRY = { retry: { delays: [] } };

let moto;
let count = 0;
const at = useInstallation(
  { ...HOSTS_KEY, HOOKYARD_ALLOW_TARGETS: '127.0.0.1/32' },
  async (installation) => ([moto] = await Promise.all([startMoto(), installation.serve()])),
);
afterAll(() => moto?.stop());

const hook = (destination, fields = {}) => at.tenant.webhook(undefined, { destination, ...fields });
const verify = ({ secret }, { body, headers }) => new Webhook(secret).verify(body, headers);

/** Each makes a topic, a queue or a bucket, and gives its settings and a function that reads all that it has got. */
const KINDS = {
  async kafka(config = {}) {
    const { KAFKA_BROKERS: brokers, HOOKYARD_TOPIC_PREFIX: prefix } = at.installation.env;
    const topic = `${prefix}theirs-${++count}`;
    await makeTopic(brokers, topic, config);
    return { destination: { type: 'kafka', brokers, topic }, read: () => recordsIn(brokers, topic) };
  },
  async sqs({ fifo = true } = {}) {
    const { QueueUrl } = await moto.sqs('create_queue', {
      QueueName: `orders-${++count}${fifo ? '.fifo' : ''}`,
      Attributes: fifo ? { FifoQueue: 'true' } : {},
    });
    const got = [];
    const read = async () => {
      const all = { MessageAttributeNames: ['All'], AttributeNames: ['All'], MaxNumberOfMessages: 10 };
      const { Messages = [] } = await moto.sqs('receive_message', { QueueUrl, ...all });
      for (const { Body, MessageAttributes, Attributes, ReceiptHandle } of Messages) {
        const headers = Object.entries(MessageAttributes).map(([name, of]) => [name, of.StringValue]);
        got.push({ body: Body, headers: Object.fromEntries(headers), key: Attributes.MessageGroupId });
        await moto.sqs('delete_message', { QueueUrl, ReceiptHandle });
      }
      return Messages.length > 0 ? read() : got;
    };
    return { destination: { type: 'sqs', queueUrl: QueueUrl, ...moto.key }, read };
  },
  async s3() {
    const Bucket = `orders-${++count}`;
    await moto.s3('create_bucket', { Bucket });
    const objectAt = async ({ Key }) => {
      const { Body, Metadata, ContentType } = await moto.s3('get_object', { Bucket, Key });
      const body = Buffer.from(Body, 'base64').toString();
      return { body, headers: { ...Metadata, 'content-type': ContentType }, key: Key };
    };
    return {
      destination: { type: 's3', bucket: Bucket, endpoint: moto.url, prefix: 'in/', ...moto.key },
      read: async () =>
        Promise.all(((await moto.s3('list_objects_v2', { Bucket })).Contents ?? []).map(objectAt)),
    };
  },
};

/** The same destination, reached on another port. */
function via(destination, port) {
  const field = { kafka: 'brokers', sqs: 'queueUrl', s3: 'endpoint' }[destination.type];
  return { ...destination, [field]: destination[field].replace(/:\d+/, `:${port}`) };
}
const portOf = ({ brokers, queueUrl, endpoint }) => Number(/:(\d+)/.exec(brokers ?? queueUrl ?? endpoint)[1]);

async function failureOf(destination, data = '{}', fields = {}) {
  const tenant = await at.installation.tenant();
  const webhook = await tenant.webhook(undefined, { destination, ...NO_RETRY, ...fields });
  await tenant.send('doc', data);
  const { error, detail } = await tenant.delivery(webhook, 'failed');
  return `${error}: ${detail}`;
}

describe.each(Object.keys(KINDS))('%s', (kind) => {
  test('gets the bytes, labels and signature that the preview shows, a test and a resend', async () => {
    const { api } = at.tenant;
    const { destination, read } = await KINDS[kind]();
    const webhook = await hook(destination, { headers: { 'X-Team': 'sales' } });
    expect(webhook.url).toBeNull();
    await api.patch(`/v1/webhooks/${webhook.id}`, { url: null, destination: webhook.destination });
    await at.tenant.send('doc 1', DATA, { id: 'event/1' });
    const delivery = await at.tenant.delivery(webhook, 'succeeded');
    const [message, ...others] = await read();
    expect([message.body, others]).toEqual([DATA, []]);
    expect(verify(webhook, message)).toEqual(JSON.parse(DATA));
    expect(message.headers).toEqual({
      'content-type': 'application/json',
      'x-team': 'sales',
      'x-parseur-event': 'document.processed',
      'hookyard-event': 'document.processed',
      'hookyard-event-id': 'event%2F1',
      'hookyard-mailbox': 'invoices',
      'hookyard-document': 'doc%201',
      'webhook-id': delivery.id,
      'webhook-timestamp': expect.any(String),
      'webhook-signature': expect.any(String),
    });
    expect([message.key, delivery.attempts[0].url]).toEqual(
      {
        kafka: [delivery.id, `kafka://${destination.brokers}/${destination.topic}`],
        sqs: [delivery.id, destination.queueUrl],
        s3: [`in/${delivery.id}.json`, `s3://${destination.bucket}/in/${delivery.id}.json`],
      }[kind],
    );

    const [shown] = (await api.post('/v1/previews', { webhook: webhook.id, logged: {} })).requests;
    expect(shown).toMatchObject({ method: null, url: delivery.attempts[0].url, body: DATA });
    expect(Object.keys(shown.headers).map((name) => name.replace('x-amz-meta-', ''))).toEqual(
      expect.arrayContaining(Object.keys(message.headers)),
    );

    await api.post(`/v1/deliveries/${delivery.id}/resend`);
    await eventually(async () =>
      expect((await at.tenant.delivery(webhook, 'succeeded')).attempts).toHaveLength(2),
    );
    expect(await read()).toHaveLength(kind === 's3' ? 1 : 2);

    await api.post(`/v1/webhooks/${webhook.id}/test`);
    await at.tenant.deliveries('succeeded', 2);
    const tests = (await read()).filter(({ headers }) => headers['hookyard-test'] === 'true');
    expect(tests.map((sent) => typeof verify(webhook, sent))).toEqual(['object']);
  });

  test('gets all after an outage, in order', async () => {
    const { destination, read } = await KINDS[kind]();
    const relay = await Relay.start(portOf(destination));
    relay.cut();
    const webhook = await hook(via(destination, relay.port), { ordered: true, retry: { delays: [0.2] } });
    await at.tenant.sendMany(5);
    const [first] = await at.tenant.deliveries('retrying', 1);
    expect(first).toMatchObject({ webhook: webhook.id, error: 'connection_closed' });
    relay.mend();
    await at.tenant.deliveries('succeeded', 5);
    const got = await read();
    const numbers = got.map(({ body }) => JSON.parse(body).n);
    expect(kind === 's3' ? numbers.sort() : numbers).toEqual([0, 1, 2, 3, 4]);
    if (kind !== 's3') expect(new Set(got.map(({ key }) => key))).toEqual(new Set(['invoices']));
  });

  test('gets a batch as one array, and again when it is resent', async () => {
    const { destination, read } = await KINDS[kind]();
    const webhook = await hook(destination, { ordered: true, batch: { max: 3, waitSeconds: 300 } });
    await at.tenant.sendMany(3);
    const deliveries = await at.tenant.deliveries('succeeded', 3);
    const [message, ...others] = await read();
    expect([verify(webhook, message), others]).toEqual([[{ n: 0 }, { n: 1 }, { n: 2 }], []]);
    expect(message.headers).toMatchObject({
      'hookyard-batch-size': '3',
      'webhook-id': expect.stringMatching(/^bat_/),
    });
    if (kind === 's3') return;
    for (const { id } of deliveries.toReversed()) await at.tenant.api.post(`/v1/deliveries/${id}/resend`);
    await eventually(async () => expect(await read()).toHaveLength(2));
  });

  test('is behind the address guard, on saving and on connecting', async () => {
    const { destination } = await KINDS[kind]();
    const withHost = (host) => JSON.parse(JSON.stringify(destination).replace('127.0.0.1', host));
    const { status, body } = await at.tenant.api.call('POST', '/v1/webhooks', {
      destination: withHost('127.0.0.2'),
    });
    expect([status, body.code, body.errors[0].pointer]).toEqual([
      422,
      'target_blocked',
      `/destination/${{ kafka: 'brokers/0', sqs: 'queueUrl', s3: 'endpoint' }[kind]}`,
    ]);
    expect(await failureOf(withHost('other-loopback.test'))).toMatch(
      /^target_blocked: .*not a public address/,
    );
  });
});

test('each failure has its cause', async () => {
  const [kafka, sqs, s3] = (
    await Promise.all([KINDS.kafka({ 'max.message.bytes': '2000' }), KINDS.sqs({ fifo: false }), KINDS.s3()])
  ).map(({ destination }) => destination);
  const page = await Receiver.start((response) => void response.end('<!DOCTYPE html><title>Console</title>'));
  const cases = [
    [/^broker_error: .*UNKNOWN_TOPIC_OR_PARTITION\. It has no such topic/, { ...kafka, topic: 'missing' }],
    [/^body_too_large: .*MESSAGE_TOO_LARGE/, kafka, JSON.stringify({ text: 'x'.repeat(3000) })],
    [/^sign_in_failed: .*takes no SASL/, { ...kafka, sasl: { user: 'me', password: 'secret' } }],
    [/^tls: /, { ...via(kafka, page.port), ssl: true }],
    [/^connection_closed: .*not Kafka/, via(kafka, page.port)],
    [/^connection_refused: /, via(kafka, await freePort())],
    [
      /^target_blocked: .*Hookyard's own topics/,
      { ...kafka, topic: `${at.installation.env.HOOKYARD_TOPIC_PREFIX}registry.changed` },
    ],
    [/^sign_in_failed: SQS answered 403 SignatureDoesNotMatch/, { ...sqs, secretAccessKey: 'wrong' }],
    [/^http_status: SQS answered 400 .*(NonExistent|DoesNotExist)/, { ...sqs, queueUrl: `${sqs.queueUrl}x` }],
    [/^body_refused: .*U\+FFFF/, sqs, '{"text":"\uffff"}'],
    [/^body_too_large: /, sqs, JSON.stringify({ text: 'x'.repeat(2 ** 20) })],
    [/^sign_in_failed: S3 answered 403 SignatureDoesNotMatch/, { ...s3, secretAccessKey: 'wrong' }],
    [/^http_status: S3 answered 404 NoSuchBucket/, { ...s3, bucket: 'missing' }],
    [/^http_status: .*web page/, via(s3, page.port)],
  ];
  const failures = await Promise.all(cases.map(([, ...given]) => failureOf(...given)));
  expect(failures).toEqual(cases.map(([pattern]) => expect.stringMatching(pattern)));
});

test("a write that got no answer is made again under its key, and never with the host's credentials", async () => {
  const store = await Receiver.start((response, _, nth) => (nth > 1 ? 200 : undefined));
  const destination = { type: 's3', bucket: 'b', endpoint: store.url, prefix: "a b+é'/", ...moto.key };
  const webhook = await hook(destination, { timeoutSeconds: 0.5, retry: { delays: [0, 0, 0] } });
  await at.tenant.send('doc');
  const { id, attempts } = await at.tenant.delivery(webhook, 'succeeded');
  expect(attempts[0].error).toBe('read_timeout');
  expect(new Set(store.requests.map(({ path }) => path))).toEqual(
    new Set([`/b/a%20b%2B%C3%A9%27/${id}.json`]),
  );
  expect(store.requests[0].headers.authorization).toContain(`Credential=${moto.key.accessKeyId}/`);
  expect(JSON.stringify(store.requests.map(({ headers }) => headers))).not.toMatch(/HOSTSKEY|hosts-/);
});
