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

function tokenUrlOf({ auth }: WebhookSecrets): string | undefined {
  return auth?.type === 'oauth2' ? auth.tokenUrl : undefined;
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
  const checkTarget = async (
    pointer: string,
    url: string | undefined,
    storedUrl: string | undefined,
  ): Promise<void> => {
    if (url === undefined || url === storedUrl) return;
    const target = parseUrl(url);
    const refusal = await refusalOf({ ...target, path: formatPath(target, formatPiece) });
    if (refusal) throw Problem.field(pointer, refusal, 'target_blocked');
  };
  await checkTarget('/url', secrets.url, current?.secrets.url);
  await checkTarget('/auth/tokenUrl', tokenUrlOf(secrets), current && tokenUrlOf(current.secrets));
  const settings = applySettings(current?.settings ?? webhookDefaults, patch, activeIn);
  const fault = patch.transform && (await checkExpression(patch.transform, activeIn[0]?.account));
  if (fault) throw Problem.field('/transform', fault);
  if (settings.trigger === 'task' && secrets.token === null) {
    throw Problem.field('/token', "The task trigger needs a token, from which each request's sign is made.");
  }
  const ownHeaders = [
    ...secrets.headers.map(([name]) => name),
    ...(template.user === null && !secrets.auth ? [] : ['Authorization']),
  ];
  checkSignatures(settings.signatures, ownHeaders);
  return {
    fields: { ...maskedParts(secrets), ...settings },
    secrets: { ...secrets, ...keyFor(secrets, settings.signatures) },
  };
}
