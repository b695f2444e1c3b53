import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { StartError } from '@hookyard/platform';

/** The usual authorities, and those in the operator's file. */
export function trustAlso(caFile: string): SecureContext {
  try {
    const pem = readFileSync(caFile, 'utf8');
    // A context skips what it cannot read, and every delivery would then fail for no reason that shows.
    new X509Certificate(pem);
    return createSecureContext({ ca: [...rootCertificates, pem] });
  } catch (error) {
    throw new StartError(
      `HOOKYARD_CA_FILE must name a file of PEM certificates: ${(error as Error).message}`,
    );
  }
}
