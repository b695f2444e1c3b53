import { createHmac, createPublicKey, timingSafeEqual, verify } from 'node:crypto';

/** Whether one of a request's signatures was made over this content with one key. */
type Check = (content: Buffer, signatures: string[]) => boolean;

const BASE64 = /^[A-Za-z0-9+/]{8,}={0,2}$/;
const MIN_LENGTH = 8;
const PUBLIC_KEY_BYTES = 32;
/** Each signature by a private key costs a pass over the body, and no webhook has more keys than this at once. */
const MAX_KEYS = 11;

function sharedCheck(key: Buffer): Check {
  return (content, signatures) => {
    const expected = Buffer.from(`v1,${createHmac('sha256', key).update(content).digest('base64')}`);
    return signatures
      .map((text) => Buffer.from(text))
      .some((given) => given.length === expected.length && timingSafeEqual(given, expected));
  };
}

function publicCheck(bytes: Buffer): Check {
  const key = createPublicKey({
    key: { kty: 'OKP', crv: 'Ed25519', x: bytes.toString('base64url') },
    format: 'jwk',
  });
  return (content, signatures) =>
    signatures
      .filter((text) => text.startsWith('v1a,'))
      .slice(0, MAX_KEYS)
      .some((text) => verify(null, content, key, Buffer.from(text.slice('v1a,'.length), 'base64')));
}

/** A secret that can be no webhook's gives no check. */
function checksOfOne(secret: string): Check[] {
  const [, prefix = '', rest = ''] = /^(wh(?:sec|sk|pk)_)?(.*)$/s.exec(secret) ?? [];
  const decoded = BASE64.test(rest) ? [Buffer.from(rest, 'base64')] : [];
  if (prefix === 'whsec_') return decoded.map(sharedCheck);
  if (prefix === 'whpk_') return decoded.filter(({ length }) => length === PUBLIC_KEY_BYTES).map(publicCheck);
  if (prefix !== '' || secret.length < MIN_LENGTH) return [];
  // This is a secret of the sender's own choice, or one that was copied without its prefix.
  return [Buffer.from(secret), ...decoded].map(sharedCheck);
}

/** Reads a receiver's secrets. An empty one, as from an unset environment variable, is refused: anyone could sign with it. */
export function checksOf(secrets: string | readonly string[] | undefined): Check[] {
  const all = [secrets ?? []]
    .flat()
    .map((secret) => checksOfOne((secret as string | undefined)?.trim() ?? ''));
  if (all.length === 0 || all.some((checks) => checks.length === 0))
    throw new TypeError(
      "The secret must be the webhook's signing secret, or its public key, which starts with whpk_.",
    );
  return all.flat();
}
