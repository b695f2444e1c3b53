import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { MASK, Problem, type Tls } from '@hookyard/contracts';
import { type KeptSecret, resolveSecret } from '../masking/mask.js';

const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----([^-]*)-----END \1-----/g;
/** A handshake signs on the thread that all accounts share, and a longer key would hold it for tens of milliseconds. */
const MAX_RSA_BITS = 4096;
const MAX_CERTIFICATES = 20;

/**
 * The PEM blocks of one kind in a text, each laid out anew. Line breaks get lost or escaped on the way through forms and
 * environment variables, and one file often holds both a certificate and its key.
 */
function blocksIn(text: string, label: RegExp): string[] {
  return Array.from(text.matchAll(BLOCK))
    .filter(([, name = '']) => label.test(name))
    .map(([, name = '', body = '']) => {
      const lines = body.replace(/\\[rn]|\s/g, '').replace(/.{1,64}/g, '$&\n');
      return `-----BEGIN ${name}-----\n${lines}-----END ${name}-----\n`;
    });
}

function certificatesIn(text: string, pointer: string): X509Certificate[] {
  const blocks = blocksIn(text, /^CERTIFICATE$/);
  const damaged = Problem.field(pointer, 'A certificate is cut short or damaged. Copy it again.');
  if (text.split('BEGIN CERTIFICATE-').length - 1 > blocks.length) throw damaged;
  if (blocks.length === 0 || blocks.length > MAX_CERTIFICATES)
    throw Problem.field(
      pointer,
      `Must be 1 to ${MAX_CERTIFICATES} certificates in PEM, each from -----BEGIN CERTIFICATE----- on.`,
    );
  try {
    return blocks.map((block) => new X509Certificate(block));
  } catch {
    throw damaged;
  }
}

function keyIn(text: string): KeyObject {
  const refuse = (detail: string): Problem => Problem.field('/tls/key', detail);
  if (/BEGIN ENCRYPTED |Proc-Type: 4,ENCRYPTED/.test(text))
    throw refuse('This key has a passphrase. Take it off with: openssl pkey -in <file>');
  let key: KeyObject;
  try {
    key = createPrivateKey(blocksIn(text, /PRIVATE KEY$/)[0] ?? '');
  } catch {
    throw refuse('Must be a private key in PEM, from -----BEGIN PRIVATE KEY----- on.');
  }
  if ((key.asymmetricKeyDetails?.modulusLength ?? 0) > MAX_RSA_BITS)
    throw refuse(`A key may have at most ${MAX_RSA_BITS} bits.`);
  return key;
}

function pemOf(certificates: X509Certificate[]): string {
  return certificates.map(String).join('');
}

function identityOf(certText: string | null, keyText: string | null): Pick<Tls, 'cert' | 'key'> {
  if (!certText && !keyText) return { cert: null, key: null };
  if (!certText) throw Problem.field('/tls/cert', 'A key needs its certificate.');
  if (!keyText) throw Problem.field('/tls/key', 'A client certificate needs its private key.');
  const [chain, privateKey] = [certificatesIn(certText, '/tls/cert'), keyIn(keyText)];
  if (!chain[0]?.checkPrivateKey(privateKey))
    throw Problem.field('/tls/key', 'This is not the key of the first certificate.');
  const identity = {
    cert: pemOf(chain),
    key: privateKey.export({ format: 'pem', type: 'pkcs8' }).toString(),
  };
  try {
    createSecureContext(identity);
  } catch (error) {
    throw Problem.field('/tls/cert', `TLS cannot use this certificate: ${(error as Error).message}.`);
  }
  return identity;
}

export function maskedTls(tls: Tls): Tls {
  return { ...tls, key: tls.key && MASK };
}

/** The TLS settings after a change, checked and in their usual form. It also says whether the stored key was kept. */
export function applyTls(
  stored: Tls | undefined,
  given: Tls | null | undefined,
): { tls: Tls | undefined; kept: KeptSecret[] } {
  const keepsKey = given === undefined ? Boolean(stored?.key) : given?.key === MASK;
  const kept = keepsKey ? [{ pointer: '/tls/key', name: "the client certificate's key" }] : [];
  if (given === undefined) return { tls: stored, kept };
  if (!given || !Object.values(given).some(Boolean)) return { tls: undefined, kept };
  const key = given.key && resolveSecret(given.key, stored?.key, '/tls/key');
  const ca = given.ca ? pemOf(certificatesIn(given.ca, '/tls/ca')) : null;
  return { tls: { ...identityOf(given.cert, key), ca }, kept };
}
