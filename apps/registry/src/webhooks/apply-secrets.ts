import { Problem, type WebhookPatch, type WebhookSecrets, type WebhookState } from '@hookyard/contracts';
import {
  type AddressGuard,
  formatUrl,
  MASK,
  maskUrl,
  parseHeaders,
  parseUrl,
  placeholdersOf,
  unmaskUrl,
  valueOf,
} from '@hookyard/endpoint';

/** The stored secrets with a patch's URL and headers applied. A new webhook has only its signing secret. */
export function applySecrets(
  stored: Omit<WebhookSecrets, 'url'> & { url?: string },
  patch: WebhookPatch,
  guard: AddressGuard,
): WebhookSecrets {
  const url = patch.url === undefined ? (stored.url ?? '') : unmaskUrl(parseUrl(patch.url), stored.url);
  const template = parseUrl(url);
  const refusal = url !== stored.url && guard.refusalOf(template.hostname);
  if (refusal) throw Problem.field('/url', refusal, 'target_blocked');
  const headers =
    patch.headers === undefined ? stored.headers : parseHeaders(patch.headers ?? {}, stored.headers);
  if (template.user !== null && valueOf(headers, 'authorization') !== undefined) {
    throw Problem.field(
      '/headers',
      'The URL has user:password@ and the headers have Authorization. Keep one of them.',
    );
  }
  return { ...stored, url, headers };
}

/** What may be shown of them. */
export function maskedParts({
  url,
  headers,
}: WebhookSecrets): Pick<WebhookState, 'url' | 'headers' | 'placeholders'> {
  const template = parseUrl(url);
  return {
    url: formatUrl(maskUrl(template).masked),
    headers: Object.fromEntries(headers.map(([name]) => [name, MASK])),
    placeholders: placeholdersOf(template),
  };
}
