import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { StartError } from '@hookyard/platform';

/** A TLS context that trusts Node's built-in authorities and those in the operator's file. */
export function contextWithExtraCa(caFile: string): SecureContext {
  try {
    const pem = readFileSync(caFile, 'utf8');
    // `createSecureContext` silently skips what it cannot parse, so the file is parsed here to fail at start-up.
    new X509Certificate(pem);
    return createSecureContext({ ca: [...rootCertificates, pem] });
  } catch (error) {
    throw new StartError(
      `HOOKYARD_CA_FILE must name a file of PEM certificates: ${(error as Error).message}`,
    );
  }
}
