import * as contracts from '@hookyard/contracts';
import { addressOf } from '../../apps/console/src/app/webhooks/destinations.js';
import { POLICIES, policyOf } from '../../apps/console/src/app/webhooks/retry-policies.js';
import { takesType } from '../../apps/console/src/app/webhooks/triggers.js';

// The console's pages may import only the SDK's client, so they restate these few rules of the contract.

test("the console states each trigger's retry policy as deliveries follow it", () => {
  for (const trigger of contracts.trigger.options) {
    const webhook = { trigger, retry: null, disableAfterSeconds: null };
    const { delays, recover, disableAfterSeconds } = POLICIES[policyOf(trigger, null)];
    expect([delays, recover, disableAfterSeconds === 'never' ? Infinity : disableAfterSeconds]).toEqual([
      contracts.RETRY_DELAYS[contracts.retryPolicyOf(webhook)],
      contracts.recovers(webhook),
      contracts.disableAfterOf(webhook),
    ]);
  }
});

test('the console names a destination as the log does', () => {
  const key = { accessKeyId: 'id', secretAccessKey: '***' };
  for (const given of [
    { type: 'poll' },
    { type: 'kafka', brokers: ['a:1', 'b:2'], topic: 't' },
    { type: 'sqs', queueUrl: 'https://sqs.test/1/q', ...key },
    { type: 's3', bucket: 'b', prefix: 'p/', ...key },
  ]) {
    const webhook = { url: null, destination: contracts.destination.parse(given) };
    expect(addressOf(webhook)).toBe(contracts.addressOf(webhook));
  }
});

test("the console offers the examples of the types that a webhook's patterns match", () => {
  const types = ['a', 'a.b', 'aXb', 'a.b.c', 'a/b', 'x.b', 'a.x.c', 'a.x.y.c', 'a(+', 'ä:😀'];
  for (const pattern of ['*', 'a', 'a.b', 'a.*', '*.b', 'a.*.c', 'a/*', 'a(+', 'ä:*', '*:😀'])
    expect([pattern, types.filter((type) => takesType([pattern], type))]).toEqual([
      pattern,
      types.filter((type) => contracts.listensTo({ trigger: 'event', eventTypes: [pattern] }, type)),
    ]);
});
