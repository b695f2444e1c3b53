import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import type { Tls } from '@hookyard/contracts';
import { StartError } from '@hookyard/platform';

function readAuthorities(caFile: string): string {
  try {
    const pem = readFileSync(caFile, 'utf8');
    // `createSecureContext` silently skips what it cannot parse, so the file is parsed here to fail at start-up.
    new X509Certificate(pem);
    return pem;
  } catch (error) {
    throw new StartError(
      `HOOKYARD_CA_FILE must name a file of PEM certificates: ${(error as Error).message}`,
    );
  }
}

/** Makes the TLS contexts of requests. The usual authorities are Node's built-in ones and those in the operator's file. */
export class Trust {
  /** The context of most requests. It is undefined where Node's default will do. */
  readonly usual: SecureContext | undefined;
  private readonly operators: string | undefined;

  constructor(caFile: string | undefined) {
    this.operators = caFile === undefined ? undefined : readAuthorities(caFile);
    this.usual = this.operators === undefined ? undefined : createSecureContext({ ca: this.usualWith(null) });
  }

  /** The context of a webhook with TLS settings. Its own authorities replace the usual ones, unless `trustsUsual`. */
  of({ cert, key, ca }: Tls, trustsUsual: boolean): SecureContext {
    return createSecureContext({
      cert: cert ?? undefined,
      key: key ?? undefined,
      ca: ca && !trustsUsual ? ca : this.usualWith(ca),
    });
  }

  private usualWith(own: string | null): string[] | undefined {
    const more = [this.operators, own].filter((pem) => typeof pem === 'string');
    return more.length > 0 ? [...rootCertificates, ...more] : undefined;
  }
}
