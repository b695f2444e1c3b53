import {
  type Mailbox,
  Problem,
  webhookDefaults,
  type WebhookPatch,
  type WebhookSecrets,
  type WebhookSettings,
} from '@hookyard/contracts';
import { checkExpression } from '@hookyard/transform';
import type { Dialled } from '../destinations/kind.js';
import { rulesOf } from '../destinations/rules.js';
import { keyFor } from '../signing/keys.js';
import { formatPath, parseUrl, formatPiece } from '../url/template.js';
import { applySecrets, maskedParts, type MaskedParts } from './apply-secrets.js';
import { applySettings } from './apply-settings.js';
import { checkShapes } from './check-shapes.js';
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

/** Each address that the webhook connects to, as a URL, with the pointer of the field that gives it. */
function addressesOf({ url, destination, auth }: WebhookSecrets): Dialled[] {
  if (destination) return rulesOf(destination).dialled(destination);
  const own = { pointer: '/url', url };
  return auth?.type === 'oauth2' ? [own, { pointer: '/auth/tokenUrl', url: auth.tokenUrl }] : [own];
}

/** A webhook with a patch applied, or a new one made of it. Saving and previewing both check input here. */
export async function editWebhook(
  current: { settings: WebhookSettings; secrets: WebhookSecrets } | undefined,
  patch: WebhookPatch,
  activeIn: Mailbox[],
  refusalOf: (target: Target) => Promise<string | undefined>,
): Promise<Edited> {
  const secrets = applySecrets(current?.secrets, patch);
  const stored = current ? addressesOf(current.secrets) : [];
  for (const { pointer, url } of addressesOf(secrets)) {
    if (stored.some((old) => old.pointer === pointer && old.url === url)) continue;
    const target = parseUrl(url);
    const refusal = await refusalOf({ ...target, path: formatPath(target, formatPiece) });
    if (refusal) throw Problem.field(pointer, refusal, 'target_blocked');
  }
  const settings = applySettings(current?.settings ?? webhookDefaults, patch, activeIn);
  if (secrets.destination && settings.method !== webhookDefaults.method)
    throw Problem.field('/method', 'Only a webhook with a URL takes a method. Remove it.');
  const fault = patch.transform && (await checkExpression(patch.transform, activeIn[0]?.account));
  if (fault) throw Problem.field('/transform', fault);
  if (settings.trigger === 'task' && secrets.token === null) {
    throw Problem.field('/token', "The task trigger needs a token, from which each request's sign is made.");
  }
  const hasUser = !secrets.destination && parseUrl(secrets.url).user !== null;
  const ownHeaders = [
    ...secrets.headers.map(([name]) => name),
    ...(hasUser || secrets.auth ? ['Authorization'] : []),
  ];
  checkSignatures(settings.signatures, ownHeaders);
  const fields = { ...maskedParts(secrets), ...settings };
  checkShapes(fields);
  return {
    fields,
    secrets: { ...secrets, ...keyFor(secrets, settings.signatures) },
  };
}
