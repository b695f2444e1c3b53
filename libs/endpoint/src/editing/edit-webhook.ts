import {
  type Mailbox,
  Problem,
  webhookDefaults,
  type WebhookPatch,
  type WebhookSecrets,
  type WebhookSettings,
} from '@hookyard/contracts';
import { checkExpression } from '@hookyard/transform';
import { keyFor } from '../signing/keys.js';
import { formatPath, parseUrl, formatPiece } from '../url/template.js';
import { applySecrets, maskedParts, type MaskedParts } from './apply-secrets.js';
import { applySettings } from './apply-settings.js';
import { checkSignatures } from './check-signatures.js';

export interface Edited {
  /** The fields that may be stored unencrypted. */
  fields: WebhookSettings & MaskedParts;
  secrets: WebhookSecrets;
}

export interface Target {
  origin: string;
  hostname: string;
  path: string;
}

/** A webhook with a patch applied, or a new one made of it. Saving and previewing both check input here. */
export async function editWebhook(
  current: { settings: WebhookSettings; secrets: WebhookSecrets } | undefined,
  patch: WebhookPatch,
  activeIn: Mailbox[],
  refusalOf: (target: Target) => Promise<string | undefined>,
): Promise<Edited> {
  const secrets = applySecrets(current?.secrets, patch);
  const template = parseUrl(secrets.url);
  const refusal =
    secrets.url !== current?.secrets.url &&
    (await refusalOf({ ...template, path: formatPath(template, formatPiece) }));
  if (refusal) throw Problem.field('/url', refusal, 'target_blocked');
  const settings = applySettings(current?.settings ?? webhookDefaults, patch, activeIn);
  const fault = patch.transform && (await checkExpression(patch.transform, activeIn[0]?.account));
  if (fault) throw Problem.field('/transform', fault);
  if (settings.trigger === 'task' && secrets.token === null) {
    throw Problem.field('/token', "The task trigger needs a token, from which each request's sign is made.");
  }
  const ownHeaders = [
    ...secrets.headers.map(([name]) => name),
    ...(template.user === null ? [] : ['Authorization']),
  ];
  checkSignatures(settings.signatures, ownHeaders);
  return {
    fields: { ...maskedParts(secrets), ...settings },
    secrets: { ...secrets, ...keyFor(secrets, settings.signatures) },
  };
}
