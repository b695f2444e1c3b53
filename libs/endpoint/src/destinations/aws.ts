import { Problem, type S3Settings, type SqsSettings, type Tls } from '@hookyard/contracts';
import type { KeptSecret } from '../masking/mask.js';

export const DEFAULT_REGION = 'us-east-1';

/** A region's code as a part of a host's name, as in `sqs.eu-west-1.amazonaws.com` or `s3.us-west-004.backblazeb2.com`. */
const REGION_IN_HOST = /(?:^|\.|s3-)((?:[a-z]{2}|eusc)(?:-[a-z]+)+-\d+)\./;

export function regionIn(hostname: string): string {
  return REGION_IN_HOST.exec(hostname)?.[1] ?? DEFAULT_REGION;
}

/** Reads the URL of a queue or of a store. It is shown unmasked, so it may hold nothing that could be a secret. */
export function serviceUrlOf(text: string, pointer: string, tls: Tls | undefined): URL {
  const refuse = (detail: string): Problem => Problem.field(pointer, detail);
  const withScheme = text.includes('://') ? text : `https://${text}`;
  const url = URL.canParse(withScheme) ? new URL(withScheme) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.port === '0' || /[{}*\s]/.test(text))
    throw refuse('Must be a URL that starts with https:// or http://.');
  if (url.username || url.password || url.search || url.hash)
    throw refuse('Must not hold user:password@, a query or a fragment.');
  if (/[^\w./~-]/.test(url.pathname)) throw refuse('Its path may hold only letters, digits and . _ ~ - /.');
  if (tls && url.protocol !== 'https:')
    throw refuse('A webhook with a client certificate or an authority needs an https URL.');
  return url;
}

export function withKeySecrets<To extends SqsSettings | S3Settings>(
  to: To,
  replace: (value: string, field: KeptSecret) => string,
): To {
  return {
    ...to,
    secretAccessKey: replace(to.secretAccessKey, {
      pointer: '/destination/secretAccessKey',
      name: 'the secret access key',
    }),
    sessionToken:
      to.sessionToken &&
      replace(to.sessionToken, { pointer: '/destination/sessionToken', name: 'the session token' }),
  };
}
