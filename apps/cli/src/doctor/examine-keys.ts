import { checkEncryptionKey, createVault, required, type Settings, type Views } from '@hookyard/platform';
import type { Finding } from './finding.js';

const check = 'keys';

export function* examineKeys(settings: Settings, { view, links }: Views): Generator<Finding> {
  required(settings, 'HOOKYARD_OPERATOR_KEY');
  const vault = createVault(settings);
  const stored = [...view.allWebhooks(), ...links.all()];
  checkEncryptionKey(vault, stored);
  const outdated = stored.filter((secrets) => vault.isOutdated(secrets)).length;
  yield outdated === 0
    ? {
        check,
        status: 'ok',
        message: `The encryption key opens the secrets of every webhook and flow (${stored.length}).`,
      }
    : {
        check,
        status: 'warning',
        message: `The secrets of ${outdated} of ${stored.length} webhooks and flows still need HOOKYARD_OTHER_ENCRYPTION_KEYS. Keep it set until registry and flows have run with the new key.`,
      };
}
