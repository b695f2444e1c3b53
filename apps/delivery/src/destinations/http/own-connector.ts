import type { Settings } from '@hookyard/platform';
import { buildConnector } from 'undici';
import { contextWithExtraCa } from './trust.js';

/**
 * Connects to Hookyard's own servers, with no address guard and no egress proxy. It trusts the same authorities as any
 * other request does.
 */
export function ownConnector(
  { HOOKYARD_CA_FILE: caFile }: Settings,
  connectMs: number,
): buildConnector.connector {
  return buildConnector({
    timeout: connectMs,
    secureContext: caFile === undefined ? undefined : contextWithExtraCa(caFile),
    // This is set explicitly, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
    rejectUnauthorized: true,
  });
}
