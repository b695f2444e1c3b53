import type { Schemas } from '@hookyard/sdk/client';

type Webhook = Schemas['Webhook'];
export type Destination = NonNullable<Webhook['destination']>;
export type DestinationType = Destination['type'] | 'url';

export const DESTINATIONS: Record<DestinationType, { label: string; hint?: string }> = {
  url: { label: 'A URL' },
  poll: {
    label: 'Polling',
    hint: 'Messages wait here until the receiver fetches and acknowledges them. It needs no public address.',
  },
  kafka: { label: 'A Kafka topic', hint: 'Each delivery is one record.' },
  sqs: { label: 'An SQS queue', hint: 'Each delivery is one message.' },
  s3: { label: 'An S3 bucket', hint: 'Each delivery is one object.' },
};

/** Where a webhook's deliveries go, in the words that the log's stories use. */
export function addressOf({ url, destination: to }: Pick<Webhook, 'url' | 'destination'>): string {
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
