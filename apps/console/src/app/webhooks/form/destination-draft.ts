import { keptOrReplaced, MASK, type Secret, secretOf } from '../../secrets/secret';
import { orNull, wordsOf } from '../../ui/typed-text';
import type { Destination, DestinationType } from '../destinations';

type Mechanism = NonNullable<Extract<Destination, { type: 'kafka' }>['sasl']>['mechanism'];

export const MECHANISMS: Record<Mechanism | 'none', string> = {
  none: 'None',
  plain: 'PLAIN',
  'scram-sha-256': 'SCRAM-SHA-256',
  'scram-sha-512': 'SCRAM-SHA-512',
};

export const ADDRESSING = { automatic: 'Automatic', path: 'In the path', host: 'In the host name' };

/** Where a webhook's deliveries go, as it stands in the form, with the fields of every type. */
export function destinationDraftOf(destination?: Destination | null) {
  const kafka = destination?.type === 'kafka' ? destination : undefined;
  const sqs = destination?.type === 'sqs' ? destination : undefined;
  const s3 = destination?.type === 's3' ? destination : undefined;
  const aws = sqs ?? s3;
  const type: DestinationType = destination?.type ?? 'url';
  const mechanism: keyof typeof MECHANISMS = kafka?.sasl?.mechanism ?? 'none';
  const inPath = s3?.forcePathStyle ?? null;
  const addressing: keyof typeof ADDRESSING = inPath === null ? 'automatic' : inPath ? 'path' : 'host';
  return {
    type,
    brokers: kafka?.brokers.join(', ') ?? '',
    topic: kafka?.topic ?? '',
    ssl: kafka?.ssl ?? false,
    mechanism,
    user: kafka?.sasl?.user ?? '',
    password: secretOf(kafka?.sasl?.password),
    queueUrl: sqs?.queueUrl ?? '',
    bucket: s3?.bucket ?? '',
    endpoint: s3?.endpoint ?? '',
    prefix: s3?.prefix ?? '',
    addressing,
    region: aws?.region ?? '',
    accessKeyId: aws?.accessKeyId ?? '',
    secretAccessKey: secretOf(aws?.secretAccessKey),
    sessionToken: secretOf(aws?.sessionToken),
    hasStoredToken: Boolean(aws?.sessionToken),
    /** Whether a secret is stored, which an empty field must not wipe. */
    hasStoredSecret: Boolean(kafka?.sasl ?? aws),
  };
}
export type DestinationDraft = ReturnType<typeof destinationDraftOf>;

export function destinationOf(draft: DestinationDraft): Destination | null {
  const { type, mechanism } = draft;
  const secret = (name: 'password' | 'secretAccessKey', pointer: string) =>
    draft.hasStoredSecret ? keptOrReplaced(draft[name], pointer) : (draft[name] ?? '');
  if (type === 'url') return null;
  if (type === 'poll') return { type };
  if (type === 'kafka') {
    const sasl =
      mechanism === 'none'
        ? null
        : { mechanism, user: draft.user, password: secret('password', '/destination/sasl/password') };
    return { type, brokers: wordsOf(draft.brokers), topic: draft.topic, ssl: draft.ssl, sasl };
  }
  const key = {
    region: orNull(draft.region),
    accessKeyId: draft.accessKeyId,
    secretAccessKey: secret('secretAccessKey', '/destination/secretAccessKey'),
    sessionToken: orNull(draft.sessionToken ?? MASK),
  };
  if (type === 'sqs') return { type, queueUrl: draft.queueUrl, ...key };
  return {
    type,
    bucket: draft.bucket,
    endpoint: orNull(draft.endpoint),
    prefix: orNull(draft.prefix),
    forcePathStyle: draft.addressing === 'automatic' ? null : draft.addressing === 'path',
    ...key,
  };
}

/** Whether every field that the destination needs has something in it, so that a preview is worth asking for. */
export function isFilledIn(draft: DestinationDraft): boolean {
  const key = [draft.accessKeyId, draft.secretAccessKey];
  const needed: Record<DestinationType, Secret[]> = {
    url: [],
    poll: [],
    kafka: [draft.brokers, draft.topic, ...(draft.mechanism === 'none' ? [] : [draft.user, draft.password])],
    sqs: [draft.queueUrl, ...key],
    s3: [draft.bucket, ...key],
  };
  return !needed[draft.type].includes('');
}
