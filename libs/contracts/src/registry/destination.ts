import { z } from 'zod';
import { filledLine } from './credentials.js';

const poll = z.strictObject({ type: z.literal('poll') });

const MAX_BROKERS = 20;

/** Kafka's own tools take their brokers as one text, with commas between them. */
function listed(given: unknown): unknown {
  return typeof given === 'string' ? given.split(/[\s,]+/, MAX_BROKERS + 3).filter(Boolean) : given;
}

const sasl = z.strictObject({
  mechanism: z
    .preprocess(
      (given) => (typeof given === 'string' ? given.trim().toLowerCase() : given),
      z.enum(['plain', 'scram-sha-256', 'scram-sha-512']),
    )
    .default('plain'),
  user: filledLine(500),
  password: filledLine(2000),
});

const kafka = z.strictObject({
  type: z.literal('kafka'),
  brokers: z
    .preprocess(
      listed,
      z
        .array(filledLine(300))
        .min(1, 'Must name a broker.')
        .max(MAX_BROKERS, `Must be at most ${MAX_BROKERS}.`),
    )
    .describe('Each as host:port. One text with commas between them is taken too.'),
  topic: filledLine(249).regex(/^(?!\.\.?$)[\w.-]*$/, "Must be a topic's name: letters, digits, ., _ and -."),
  ssl: z.boolean().default(false).describe('Whether to connect with TLS. A webhook with `tls` always does.'),
  sasl: sasl.nullable().default(null),
});

const awsKey = {
  region: filledLine(50)
    .regex(/^[a-z][a-z\d]*([_-][a-z\d]+)*$/i, "Must be a region's code, such as eu-west-1.")
    .nullable()
    .default(null)
    .describe('By default, the one that the address names, or else us-east-1.'),
  accessKeyId: filledLine(200).regex(/^[!-+\-.0-~]*$/, 'Must be ASCII, with no space, comma or slash.'),
  secretAccessKey: filledLine(500),
  sessionToken: filledLine(8000)
    .regex(/^[!-~]*$/, 'Must be ASCII, with no spaces.')
    .nullable()
    .default(null)
    .describe('Only for a temporary key.'),
};

const sqs = z.strictObject({ type: z.literal('sqs'), queueUrl: filledLine(2000), ...awsKey });

const s3 = z.strictObject({
  type: z.literal('s3'),
  bucket: filledLine(300)
    .overwrite((text) => text.replace(/^s3:\/\/|\/$/gi, ''))
    .regex(/^[a-z\d][\w.-]{0,254}$/i, "Must be a bucket's name alone. A folder in it goes in prefix."),
  endpoint: filledLine(2000).nullable().default(null).describe("By default, Amazon's in the region."),
  prefix: filledLine(500).nullable().default(null).describe("What each object's key starts with."),
  forcePathStyle: z
    .boolean()
    .nullable()
    .default(null)
    .describe(
      'Whether the bucket goes in the path, and not in the host. By default it does with an endpoint.',
    ),
  ...awsKey,
});

export const destination = z
  .discriminatedUnion('type', [poll, kafka, sqs, s3], { error: 'Must have the type poll, kafka, sqs or s3.' })
  .describe('Where its deliveries go, in place of a URL.');
export type DestinationSettings = z.output<typeof destination>;
export type KafkaSettings = z.output<typeof kafka>;
export type SqsSettings = z.output<typeof sqs>;
export type S3Settings = z.output<typeof s3>;

/** What stands for the address of a webhook that is polled. */
export const POLLING = 'Polling';

/** Where a webhook's deliveries go, as one line of text with no secret in it. */
export function addressOf(webhook: { url: string | null; destination: DestinationSettings | null }): string {
  const { url, destination: to } = webhook;
  if (!to) return url ?? '';
  switch (to.type) {
    case 'poll':
      return POLLING;
    case 'kafka':
      return `kafka://${to.brokers.join(',')}/${to.topic}`;
    case 'sqs':
      return to.queueUrl;
    case 's3':
      return `s3://${to.bucket}/${to.prefix ?? ''}`;
  }
}
