import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import { Problem, type Scheme, type Verify } from '@hookyard/contracts';
import { sign, taskSign } from '@hookyard/endpoint';
import type { Json } from '@hookyard/json';

export interface SignedRequest {
  header: (name: string) => string | undefined;
  /** The body as it came and, if it was compressed, as it was before: senders differ in which they sign. */
  bodies: Buffer[];
  /** The body's `SIGNATURE_FIELDS`, under a scheme that has its signature there. */
  fields?: ReadonlyMap<string, Json>;
}

/** Where these schemes have their signature in the body. Under any other, nothing is parsed before it is verified. */
export const SIGNATURE_FIELDS: Partial<Record<Scheme, string[]>> = { scrapestorm: ['sign', 'timestamp'] };

/** The signatures that the sender gave, a function that computes the right one for a body, and the signed timestamp. */
interface SignatureCheck {
  given: string[];
  expected: (body: Buffer) => string;
  timestamp?: string;
}

const TOLERANCE_SECONDS = 300;

function refuse(detail: string): never {
  throw new Problem(401, 'bad_signature', detail);
}

function requiredHeader({ header }: SignedRequest, ...names: string[]): string {
  return (
    names.map(header).find(Boolean) ??
    refuse(`The request has no ${names[0] ?? ''} header, so it cannot be verified.`)
  );
}

function hmac(
  secret: string,
  prefix: string,
  encoding: 'hex' | 'base64',
  algorithm = 'sha256',
): (body: Buffer) => string {
  return (body) => createHmac(algorithm, secret).update(prefix).update(body).digest(encoding);
}

/** The values that follow a prefix, among several that are separated by spaces or by commas. */
function valuesAfter(prefix: string, header: string, separator: string): string[] {
  return header
    .split(separator)
    .flatMap((part) => (part.trim().startsWith(prefix) ? [part.trim().slice(prefix.length)] : []));
}

const SCHEMES: Record<Scheme, (request: SignedRequest, verify: Verify) => SignatureCheck> = {
  'standard-webhooks'(request, { secret }) {
    const [id, timestamp, signatures] = ['id', 'timestamp', 'signature'].map((name) =>
      requiredHeader(request, `webhook-${name}`, `svix-${name}`),
    );
    return {
      given: signatures?.split(' ') ?? [],
      expected: (body) => sign(secret, id ?? '', Number(timestamp), body),
      timestamp,
    };
  },

  github: (request, { secret }) => ({
    given: valuesAfter('sha256=', requiredHeader(request, 'x-hub-signature-256'), ','),
    expected: hmac(secret, '', 'hex'),
  }),

  stripe(request, { secret }) {
    const header = requiredHeader(request, 'stripe-signature');
    const [timestamp = ''] = valuesAfter('t=', header, ',');
    return {
      given: valuesAfter('v1=', header, ','),
      expected: hmac(secret, `${timestamp}.`, 'hex'),
      timestamp,
    };
  },

  shopify: (request, { secret }) => ({
    given: [requiredHeader(request, 'x-shopify-hmac-sha256')],
    expected: hmac(secret, '', 'base64'),
  }),

  slack(request, { secret }) {
    const timestamp = requiredHeader(request, 'x-slack-request-timestamp');
    return {
      given: valuesAfter('v0=', requiredHeader(request, 'x-slack-signature'), ','),
      expected: hmac(secret, `v0:${timestamp}:`, 'hex'),
      timestamp,
    };
  },

  scrapestorm({ fields }, { secret }) {
    const [given, timestamp] = [fields?.get('sign')?.content, fields?.get('timestamp')?.content];
    if (given === undefined || timestamp === undefined)
      refuse('The body has no sign and timestamp, so it cannot be verified.');
    return { given: [given.toLowerCase()], expected: () => taskSign(secret, Number(timestamp)), timestamp };
  },

  basic: (request, { secret }) => ({
    given: [/^basic +(\S+)$/i.exec(requiredHeader(request, 'authorization'))?.[1] ?? ''],
    expected: () => Buffer.from(secret).toString('base64'),
  }),

  hmac(request, { secret, header = '', hash: algorithm = 'sha256', encoding = 'hex' }) {
    const given = requiredHeader(request, header.toLowerCase()).replace(/^sha\d+=/i, '');
    return {
      given: [encoding === 'hex' ? given.toLowerCase() : given],
      expected: hmac(secret, '', encoding, algorithm),
    };
  },
};

/** Hashing first makes the lengths equal, so that not even a length shows in the time taken. */
function constantTimeEqual(a: string, b: string): boolean {
  return timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));
}

/** Throws a 401 that says what is wrong, and never what would have been right. */
export function verifyHook(request: SignedRequest, verify: Verify, now: number): void {
  const { given, expected, timestamp } = SCHEMES[verify.scheme](request, verify);
  const right = request.bodies.map(expected);
  if (!given.some((signature) => right.some((candidate) => constantTimeEqual(signature, candidate)))) {
    refuse(
      `The request does not verify under the ${verify.scheme} scheme. Check that the flow has the sender's secret.`,
    );
  }
  if (timestamp !== undefined && !(Math.abs(now / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    refuse(
      "The signature is right, but its timestamp is more than five minutes off. Check the sender's clock.",
    );
  }
}
