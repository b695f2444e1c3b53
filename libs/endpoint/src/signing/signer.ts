import { createHmac, createSecretKey, type KeyObject, sign as signWithPrivateKey } from 'node:crypto';
import { type Header, MASK, type Signature, type SigningKey, type WebhookSecrets } from '@hookyard/contracts';
import { hmacKeyOf, privateKeyOf } from './keys.js';
import { sign } from './standard.js';

/** What a request's signatures cover. */
export interface Signed {
  id: string;
  /** In seconds. */
  timestamp: number;
  body: Buffer;
}

interface Key {
  /** When it stops signing. */
  until: number;
  shared: KeyObject;
  asText: KeyObject;
  private: KeyObject | undefined;
}

/** The headers that a scheme sets, beside `webhook-id` and `webhook-timestamp`, which every request has. */
export function headerNamesOf(signature: Signature): string[] {
  switch (signature.scheme) {
    case 'standard':
    case 'ed25519':
      return ['webhook-signature'];
    case 'svix':
      return ['svix-id', 'svix-timestamp', 'svix-signature'];
    case 'stripe':
      return ['Stripe-Signature'];
    case 'github':
      return ['X-Hub-Signature-256'];
    case 'hmac':
      return [signature.header];
  }
}

function keyOf(key: SigningKey, until: number): Key {
  return {
    until,
    shared: createSecretKey(hmacKeyOf(key.secret, 'standard')),
    asText: createSecretKey(hmacKeyOf(key.secret, 'stripe')),
    private: privateKeyOf(key),
  };
}

/** Makes the signature headers of one webhook's requests, over the bytes that go on the wire. */
export class Signer {
  /** The newest comes first. */
  private readonly keys: Key[];
  private readonly schemes: Set<Signature['scheme']>;

  /** With `masks`, each header has a mask in place of its signatures. */
  constructor(
    secrets: Pick<WebhookSecrets, 'secret' | 'seed' | 'previous'>,
    private readonly signatures: Signature[],
    private readonly masks = false,
  ) {
    this.keys = [keyOf(secrets, Infinity), ...secrets.previous.map((old) => keyOf(old, old.until))];
    this.schemes = new Set(signatures.map(({ scheme }) => scheme));
  }

  headers(signed: Signed, now: number): Header[] {
    const { id, timestamp } = signed;
    const { schemes } = this;
    // A masked signature is not worth a pass over the body.
    const body = this.masks ? Buffer.alloc(0) : signed.body;
    const keys = this.keys.filter(({ until }) => now < until);
    // A header that holds only one signature keeps the oldest secret, since receivers may still have that one.
    const oldest = keys.at(-1) as Key;
    const shared =
      schemes.has('standard') || schemes.has('svix')
        ? keys.map((key) => sign(key.shared, id, timestamp, body))
        : [];
    const asymmetric = schemes.has('ed25519') ? ed25519(keys, { id, timestamp, body }) : [];
    const headers: Header[] = [];
    const add = (name: string, value: string): unknown => headers.push([name, this.masks ? MASK : value]);
    if (schemes.has('standard') || schemes.has('ed25519'))
      add('webhook-signature', [...(schemes.has('standard') ? shared : []), ...asymmetric].join(' '));
    for (const signature of this.signatures) {
      const name = headerNamesOf(signature).at(-1) as string;
      if (signature.scheme === 'svix') {
        headers.push(['svix-id', id], ['svix-timestamp', String(timestamp)]);
        add(name, [...shared, ...asymmetric].join(' '));
      } else if (signature.scheme === 'stripe') {
        add(name, [`t=${timestamp}`, ...keys.map((key) => stripe(key, { id, timestamp, body }))].join());
      } else if (signature.scheme === 'github') {
        add(name, `sha256=${createHmac('sha256', oldest.asText).update(body).digest('hex')}`);
      } else if (signature.scheme === 'hmac') {
        const { hash, encoding, prefix } = signature;
        add(name, prefix + createHmac(hash, oldest.shared).update(body).digest(encoding));
      }
    }
    return headers;
  }
}

/**
 * Each signature takes two passes over the body, so only the newest key and the oldest make one. A key that was rotated
 * out before the webhook took up this scheme has no private key.
 */
function ed25519(keys: Key[], { id, timestamp, body }: Signed): string[] {
  const content = Buffer.concat([Buffer.from(`${id}.${timestamp}.`), body]);
  return keys
    .flatMap((key) => key.private ?? [])
    .filter((_, index, all) => index === 0 || index === all.length - 1)
    .map((key) => `v1a,${signWithPrivateKey(null, content, key).toString('base64')}`);
}

function stripe({ asText }: Key, { timestamp, body }: Signed): string {
  return `v1=${createHmac('sha256', asText).update(`${timestamp}.`).update(body).digest('hex')}`;
}
