import { z } from 'zod';
import { filledLine } from './credentials.js';

const poll = z.strictObject({ type: z.literal('poll') });

const kafka = z.strictObject({
  type: z.literal('kafka'),
  brokers: z.array(filledLine(300)).min(1).max(20).describe('Each as host:port.'),
  topic: filledLine(249),
  ssl: z.boolean().default(false),
  sasl: z
    .strictObject({
      mechanism: z.enum(['plain', 'scram-sha-256', 'scram-sha-512']),
      user: filledLine(500),
      password: filledLine(2000),
    })
    .nullable()
    .default(null),
});

const awsKey = {
  region: filledLine(50).nullable().default(null),
  accessKeyId: filledLine(200),
  secretAccessKey: filledLine(500),
};

const sqs = z.strictObject({ type: z.literal('sqs'), queueUrl: filledLine(2000), ...awsKey });

const s3 = z.strictObject({
  type: z.literal('s3'),
  bucket: filledLine(63),
  endpoint: filledLine(2000).nullable().default(null).describe("By default, Amazon's in the region."),
  prefix: filledLine(500).nullable().default(null),
  ...awsKey,
});

export const destination = z
  .discriminatedUnion('type', [poll, kafka, sqs, s3], { error: 'Must have the type poll, kafka, sqs or s3.' })
  .describe('Where its deliveries go, in place of a URL.');
export type DestinationSettings = z.output<typeof destination>;

/** Where a webhook's deliveries go, as one line of text with no secret in it. */
export function addressOf(webhook: { url: string | null; destination: DestinationSettings | null }): string {
  const { url, destination: to } = webhook;
  if (!to) return url ?? '';
  switch (to.type) {
    case 'poll':
      return 'Polling';
    case 'kafka':
      return `kafka://${to.brokers.join(',')}/${to.topic}`;
    case 'sqs':
      return to.queueUrl;
    case 's3':
      return `s3://${to.bucket}/${to.prefix ?? ''}`;
  }
}
