import { validate, webhookPatch } from '@hookyard/contracts';
import { applySecrets, maskedParts } from '../editing/apply-secrets.js';
import { editWebhook } from '../editing/edit-webhook.js';
import { s3AddressOf } from './s3.js';
import { queueOf } from './sqs.js';

const KEY = { accessKeyId: 'AKIAEXAMPLE', secretAccessKey: 'secret', sessionToken: 'session' };
const KAFKA = {
  type: 'kafka',
  brokers: ['a.test:9092', 'b.test:9092'],
  topic: 'orders',
  ssl: true,
  sasl: { user: 'me', password: 'secret' },
};
const SQS = { type: 'sqs', queueUrl: 'https://sqs.eu-west-1.amazonaws.com/123456789012/orders', ...KEY };
const S3 = { type: 's3', bucket: 'orders', ...KEY };
const URL = 'https://h.test/';

const apply = (patch, stored = undefined) => applySecrets(stored, validate(webhookPatch, patch));
const saved = (destination) => apply({ destination }).destination;

function pointersOf(patch, stored = undefined) {
  try {
    apply(patch, stored);
    return [];
  } catch ({ code, errors }) {
    return [code, ...errors.map(({ pointer }) => pointer)];
  }
}

test('a patch that gives a URL or a destination replaces the other', () => {
  const polled = apply({ destination: { type: 'poll' } }, apply({ url: URL }));
  expect(maskedParts(polled)).toMatchObject({ url: null, destination: { type: 'poll' } });
  expect(apply({ url: null }, polled)).toEqual(polled);
  expect(maskedParts(apply({ url: URL }, polled))).toMatchObject({ url: URL, destination: null });
  expect(pointersOf({ destination: null }, polled)).toEqual(['invalid', '/url']);
});

test.each([
  [{}, '/url'],
  [{ url: URL, destination: S3 }, '/destination'],
  [{ destination: S3, auth: { type: 'bearer', token: 't' } }, '/auth'],
  [{ destination: { type: 'ftp' } }, '/destination/type'],
  [{ destination: { ...KAFKA, brokers: ' , ' } }, '/destination/brokers'],
  [{ destination: { ...KAFKA, brokers: 'a.test,https://b.test' } }, '/destination/brokers/1'],
  [{ destination: { ...KAFKA, brokers: ['me:secret@a.test'] } }, '/destination/brokers/0'],
  [{ destination: { ...KAFKA, brokers: ['a.test:70000'] } }, '/destination/brokers/0'],
  [{ destination: { ...KAFKA, topic: 'my orders' } }, '/destination/topic'],
  [{ destination: { ...KAFKA, sasl: { user: 'me', password: '***' } } }, '/destination/sasl/password'],
  [{ destination: { ...SQS, queueUrl: 'orders' } }, '/destination/queueUrl'],
  [{ destination: { ...SQS, queueUrl: `${SQS.queueUrl}?key=1` } }, '/destination/queueUrl'],
  [{ destination: { ...SQS, secretAccessKey: undefined } }, '/destination/secretAccessKey'],
  [{ destination: { ...SQS, secretAccessKey: '***x' } }, '/destination/secretAccessKey'],
  [{ destination: { ...S3, bucket: 'orders/in' } }, '/destination/bucket'],
  [{ destination: { ...S3, region: 'h.test/' } }, '/destination/region'],
  [{ destination: { ...S3, region: 'xn--' } }, '/destination/region'],
  [{ destination: { ...S3, endpoint: 'https://me:secret@h.test' } }, '/destination/endpoint'],
  [{ destination: { ...S3, prefix: 'in/../../other/' } }, '/destination/prefix'],
  [{ destination: { ...S3, endpoint: '192.0.2.1', forcePathStyle: false } }, '/destination/forcePathStyle'],
  [{ destination: { ...S3, bucket: 'xn--', forcePathStyle: false } }, '/destination/forcePathStyle'],
  [{ destination: S3, headers: { 'X-Long': 'x'.repeat(1100) } }, '/headers'],
])('%j is refused at %s', (patch, pointer) => {
  expect(pointersOf(patch)).toEqual(['invalid', pointer]);
});

test.each([
  [{ destination: S3, method: 'PUT' }, '/method'],
  [{ destination: SQS, batch: { max: 10, maxBytes: 2_000_000 } }, '/batch/maxBytes'],
])('the setting of %# does not go with its destination', async (patch, pointer) => {
  const editing = editWebhook(undefined, validate(webhookPatch, patch), [], async () => {});
  await expect(editing).rejects.toMatchObject({ errors: [{ pointer }] });
});

test('what people paste is stored in its usual form', () => {
  const brokers = 'SASL_SSL://A.test:9093, b.test\n[2001:db8::1]:9092,b.test:9092';
  expect(saved({ ...KAFKA, ssl: false, brokers })).toMatchObject({
    brokers: ['a.test:9093', 'b.test:9092', '[2001:db8::1]:9092'],
    ssl: true,
  });
  const queue = saved({ ...SQS, queueUrl: 'arn:aws:sqs:eu-west-1:123456789012:orders' });
  expect([queue.queueUrl, queueOf(queue).region]).toEqual([SQS.queueUrl, 'eu-west-1']);
  expect(saved({ ...S3, bucket: 's3://orders/', endpoint: 'h.test/', prefix: '/in/' })).toMatchObject({
    bucket: 'orders',
    endpoint: 'https://h.test',
    prefix: 'in/',
  });
});

test.each([
  [{}, 'https://orders.s3.us-east-1.amazonaws.com/', 'us-east-1'],
  [{ bucket: 'a.b', region: 'eu-west-1' }, 'https://s3.eu-west-1.amazonaws.com/a.b/', 'eu-west-1'],
  [{ bucket: 'xn--' }, 'https://s3.us-east-1.amazonaws.com/xn--/', 'us-east-1'],
  [{ region: 'cn-north-1' }, 'https://orders.s3.cn-north-1.amazonaws.com.cn/', 'cn-north-1'],
  [{ endpoint: 's3.us-west-004.h.test' }, 'https://s3.us-west-004.h.test/orders/', 'us-west-004'],
  [
    { endpoint: 'http://h.test:9000/s3/', forcePathStyle: false },
    'http://orders.h.test:9000/s3/',
    'us-east-1',
  ],
])('the bucket of %j is at %s in %s', (fields, url, expectedRegion) => {
  const { origin, path, region } = s3AddressOf(saved({ ...S3, ...fields }));
  expect([origin + path, region]).toEqual([url, expectedRegion]);
});

describe('a stored secret', () => {
  const KEPT_KEY = ['/destination/secretAccessKey', '/destination/sessionToken'];

  test.each([KAFKA, SQS, S3])('of $type is masked, and kept when the mask comes back', (destination) => {
    const stored = apply({ destination });
    expect(JSON.stringify(maskedParts(stored))).not.toMatch(/"(secret|session)"/);
    expect(applySecrets(stored, maskedParts(stored))).toEqual(stored);
    expect(apply({ name: 'New' }, stored)).toEqual(stored);
  });

  test.each([
    [KAFKA, { brokers: ['b.test:9092'] }, []],
    [KAFKA, { topic: 'other' }, ['/headers/X-Key']],
    [KAFKA, { brokers: ['a.test:9092', 'c.test:9092'] }, ['/headers/X-Key', '/destination/sasl/password']],
    [KAFKA, { ssl: false }, ['/headers/X-Key', '/destination/sasl/password']],
    [SQS, { queueUrl: 'https://sqs.eu-west-1.amazonaws.com/999/orders' }, ['/headers/X-Key']],
    [SQS, { queueUrl: 'https://h.test/1/orders' }, ['/headers/X-Key', ...KEPT_KEY]],
    [S3, { region: 'eu-west-1', prefix: 'in/' }, []],
    [S3, { bucket: 'other' }, ['/headers/X-Key']],
    [S3, { endpoint: 'https://h.test' }, ['/headers/X-Key', ...KEPT_KEY]],
  ])('of $type, after %#, must be typed again where it reaches someone new', (destination, change, asked) => {
    const stored = apply({ destination, headers: { 'X-Key': 'header' } });
    const patch = { destination: { ...maskedParts(stored).destination, ...change } };
    expect(pointersOf(patch, stored)).toEqual(asked.length > 0 ? ['secret_required', ...asked] : []);
    expect(pointersOf({ ...patch, keepSecrets: true }, stored)).toEqual([]);
  });

  test('of a URL does not go to a destination', () => {
    const stored = apply({ url: URL, headers: { 'X-Key': 'header' } });
    expect(pointersOf({ destination: S3 }, stored)).toEqual(['secret_required', '/headers/X-Key']);
  });
});
