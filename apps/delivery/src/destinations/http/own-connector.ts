import type { SecureContext } from 'node:tls';
import { buildConnector } from 'undici';

/**
 * Connects to Hookyard's own servers, with no address guard and no egress proxy. It trusts the same authorities as any
 * other request does.
 */
export function ownConnector(
  secureContext: SecureContext | undefined,
  connectMs: number,
): buildConnector.connector {
  return buildConnector({
    timeout: connectMs,
    secureContext,
    // This is set explicitly, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
    rejectUnauthorized: true,
  });
}
