import { createPrivateKey, createPublicKey, type KeyObject, randomBytes } from 'node:crypto';
import { MASK, Problem, type Signature, type SigningKey } from '@hookyard/contracts';

/** The prefixes of Standard Webhooks, for a shared secret, a private key and a public key. Base64 follows each. */
const [SHARED, PRIVATE, PUBLIC] = ['whsec_', 'whsk_', 'whpk_'];
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;
const MIN_LENGTH = 8;
const SEED_BYTES = 32;
/** What stands before the seed in the PKCS #8 form of an Ed25519 key. */
const PKCS8_HEAD = Buffer.from('302e020100300506032b657004220420', 'hex');
/** Stripe's and GitHub's own packages take the whole secret as text, whatever it starts with. */
const TAKE_TEXT: Signature['scheme'][] = ['stripe', 'github'];

export function newSigningSecret(): string {
  return SHARED + randomBytes(24).toString('base64');
}

/** The bytes that a scheme makes its HMAC with. */
export function hmacKeyOf(secret: string, scheme: Signature['scheme']): Buffer {
  return secret.startsWith(SHARED) && !TAKE_TEXT.includes(scheme)
    ? Buffer.from(secret.slice(SHARED.length), 'base64')
    : Buffer.from(secret);
}

/** A private key is its seed, which some tools follow with the public key. */
function seedIn(secret: string): Buffer | undefined {
  const bytes = Buffer.from(secret.slice(PRIVATE.length), 'base64');
  const isKey = secret.startsWith(PRIVATE) && [SEED_BYTES, 2 * SEED_BYTES].includes(bytes.length);
  return isKey ? bytes.subarray(0, SEED_BYTES) : undefined;
}

export function privateKeyOf({ secret, seed }: SigningKey): KeyObject | undefined {
  const bytes = seedIn(secret) ?? (seed === undefined ? undefined : Buffer.from(seed, 'base64'));
  return bytes && createPrivateKey({ key: Buffer.concat([PKCS8_HEAD, bytes]), format: 'der', type: 'pkcs8' });
}

/** What a receiver verifies `ed25519` with, if the webhook signs that way. */
export function publicKeyOf(key: SigningKey, signatures: Signature[]): string | undefined {
  const privateKey = signatures.some(({ scheme }) => scheme === 'ed25519') ? privateKeyOf(key) : undefined;
  const der = privateKey && createPublicKey(privateKey).export({ format: 'der', type: 'spki' });
  return der && PUBLIC + der.subarray(-SEED_BYTES).toString('base64');
}

function faultOf(secret: string, signatures: Signature[]): string | undefined {
  const decodes = signatures.some(({ scheme }) => scheme !== 'ed25519' && !TAKE_TEXT.includes(scheme));
  const rest = secret.startsWith(SHARED) ? secret.slice(SHARED.length) : secret;
  if (secret.includes(MASK)) return `A secret cannot hold the mask ${MASK}. Type the whole value.`;
  if (secret.startsWith(PUBLIC))
    return `This is a public key. Give its private key, which starts with ${PRIVATE}.`;
  if (secret.startsWith(PRIVATE) && !seedIn(secret))
    return `What follows ${PRIVATE} must be 32 or 64 bytes in base64.`;
  if (secret.startsWith(PRIVATE) && signatures.some(({ scheme }) => scheme !== 'ed25519'))
    return 'A private key serves only the ed25519 scheme. For the others, the receiver would need it too.';
  if (rest.length < MIN_LENGTH)
    return `A secret needs at least ${MIN_LENGTH} characters, not counting ${SHARED}.`;
  if (decodes && secret.startsWith(SHARED) && !BASE64.test(rest))
    return `What follows ${SHARED} must be base64, unless only the stripe and github schemes use the secret.`;
  return undefined;
}

/** Checks that a secret can make these signatures, and gives the key a seed if one of them needs it. */
export function keyFor({ secret, seed }: SigningKey, signatures: Signature[]): SigningKey {
  const fault = faultOf(secret, signatures);
  if (fault) throw Problem.field('/secret', fault);
  // A seed of its own keeps a receiver that has the shared secret from making this signature.
  const needsSeed = signatures.some(({ scheme }) => scheme === 'ed25519') && !seedIn(secret);
  const kept = seed ?? (needsSeed ? randomBytes(SEED_BYTES).toString('base64') : undefined);
  return kept === undefined ? { secret } : { secret, seed: kept };
}
