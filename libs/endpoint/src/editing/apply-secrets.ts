import { Problem, type WebhookPatch, type WebhookSecrets, type WebhookState } from '@hookyard/contracts';

import { parseHeaders, headerValue } from '../headers/parse-headers.js';
import { newSigningSecret } from '../signing/signature.js';
import { formatUrl, parseUrl, placeholdersOf } from '../url/template.js';
import { MASK, maskUrl, unmaskUrl } from '../url/url-secrets.js';

function tokenOf({ token }: WebhookPatch, stored: string | null): string | null {
  if (token === MASK && stored === null)
    throw Problem.field('/token', `This is the mask ${MASK}, but no token is stored.`);
  return token === undefined || token === MASK ? stored : token;
}

/** The stored secrets with a patch applied. A new webhook has none stored, and gets a signing secret. */
export function applySecrets(stored: WebhookSecrets | undefined, patch: WebhookPatch): WebhookSecrets {
  const url = patch.url === undefined ? (stored?.url ?? '') : unmaskUrl(parseUrl(patch.url), stored?.url);
  const template = parseUrl(url);

  const storedHeaders = stored?.headers ?? [];
  const headers =
    patch.headers === undefined ? storedHeaders : parseHeaders(patch.headers ?? {}, storedHeaders);
  if (template.user !== null && headerValue(headers, 'authorization') !== undefined) {
    throw Problem.field(
      '/headers',
      'The URL has user:password@ and the headers have Authorization. Keep one of them.',
    );
  }
  const token = tokenOf(patch, stored?.token ?? null);
  return {
    url,
    headers,
    token,
    secret: stored?.secret ?? newSigningSecret(),
    previous: stored?.previous ?? [],
  };
}

export type MaskedParts = Pick<WebhookState, 'url' | 'headers' | 'token' | 'placeholders'>;

/** The fields that show a webhook's secrets, with each secret masked. */
export function maskedParts({ url, headers, token }: WebhookSecrets): MaskedParts {
  const template = parseUrl(url);
  return {
    url: formatUrl(maskUrl(template).masked),
    headers: Object.fromEntries(headers.map(([name]) => [name, MASK])),
    token: token && MASK,
    placeholders: placeholdersOf(template),
  };
}
