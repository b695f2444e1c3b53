import {
  MASK,
  pointerTo,
  Problem,
  type WebhookPatch,
  type WebhookSecrets,
  type WebhookState,
} from '@hookyard/contracts';
import { applyAuth, maskedAuth, parseTokenUrl } from '../credentials/auth.js';
import { applyTls, maskedTls } from '../credentials/tls.js';
import { headerValue, maskedHeaderNames, parseHeaders } from '../headers/parse-headers.js';
import { resolveSecret } from '../masking/mask.js';
import { newSigningSecret } from '../signing/keys.js';
import { formatUrl, parseUrl, placeholdersOf } from '../url/template.js';
import { describeLocation, unmaskUrl } from '../url/unmask-url.js';
import { type Location, maskUrl } from '../url/url-secrets.js';
import { checkReceiver, type KeptSecret } from './check-receiver.js';

function keptSecrets(stored: WebhookSecrets, patch: WebhookPatch, inUrl: Location[]): KeptSecret[] {
  const headers =
    patch.headers === undefined
      ? stored.headers.map(([name]) => name)
      : maskedHeaderNames(patch.headers ?? {});
  const keepsToken = stored.token !== null && (patch.token === undefined || patch.token === MASK);
  return [
    ...[...new Set(inUrl)].map((location) => ({ pointer: '/url', name: describeLocation(location) })),
    ...headers.map((name) => ({ pointer: pointerTo(['headers', name]), name: `the header ${name}` })),
    ...(keepsToken ? [{ pointer: '/token', name: 'the token' }] : []),
  ];
}

/** The token URL gets the client secret, and is shown the client certificate, which the webhook's own server may know anyway. */
function checkIssuer(
  stored: WebhookSecrets,
  url: string,
  tokenUrl: string,
  ofAuth: KeptSecret[],
  ofTls: KeptSecret[],
): void {
  const before = stored.auth?.type === 'oauth2' ? stored.auth.tokenUrl : stored.url;
  const isOwnServer = parseUrl(tokenUrl).origin === parseUrl(url).origin;
  checkReceiver(before, tokenUrl, isOwnServer ? ofAuth : [...ofAuth, ...ofTls], 'The token URL');
}

/** The stored secrets with a patch applied. A new webhook has none stored, and gets a signing secret unless it brings one. */
export function applySecrets(stored: WebhookSecrets | undefined, patch: WebhookPatch): WebhookSecrets {
  const { url, kept } =
    patch.url === undefined
      ? { url: stored?.url ?? '', kept: [] }
      : unmaskUrl(parseUrl(patch.url ?? ''), stored?.url);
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
  const token =
    patch.token === undefined
      ? (stored?.token ?? null)
      : patch.token && resolveSecret(patch.token, stored?.token, '/token');
  const [{ auth, kept: keptOfAuth }, { tls, kept: keptOfTls }] = [
    applyAuth(stored?.auth, patch.auth),
    applyTls(stored?.tls, patch.tls),
  ];
  if (auth && (template.user !== null || headerValue(headers, 'authorization') !== undefined))
    throw Problem.field(
      '/auth/type',
      'The URL has user:password@, or the headers have Authorization. Remove that, or this.',
    );
  if (tls && !template.origin.startsWith('https:'))
    throw Problem.field('/url', 'A webhook with a client certificate or an authority needs an https URL.');
  if (auth?.type === 'oauth2') parseTokenUrl(auth.tokenUrl);
  if (stored && !patch.keepSecrets) {
    checkReceiver(stored.url, url, [...keptSecrets(stored, patch, kept), ...keptOfAuth, ...keptOfTls]);
    if (auth?.type === 'oauth2') checkIssuer(stored, url, auth.tokenUrl, keptOfAuth, keptOfTls);
  }
  const secret =
    typeof patch.secret === 'string'
      ? resolveSecret(patch.secret, stored?.secret, '/secret')
      : (stored?.secret ?? newSigningSecret());
  return {
    url,
    headers,
    token,
    secret,
    previous: secret === stored?.secret ? stored.previous : [],
    // What a webhook does not have is left out, so that its stored secrets compare as unchanged.
    ...(stored?.seed !== undefined && { seed: stored.seed }),
    ...(auth && { auth }),
    ...(tls && { tls }),
  };
}

export type MaskedParts = Pick<
  WebhookState,
  'url' | 'destination' | 'headers' | 'token' | 'auth' | 'tls' | 'placeholders'
>;

/** The fields that show a webhook's secrets, with each secret masked. */
export function maskedParts({ url, headers, token, auth, tls }: WebhookSecrets): MaskedParts {
  const template = parseUrl(url);
  return {
    url: formatUrl(maskUrl(template).masked),
    destination: null,
    headers: Object.fromEntries(headers.map(([name]) => [name, MASK])),
    token: token && MASK,
    auth: auth ? maskedAuth(auth) : null,
    tls: tls ? maskedTls(tls) : null,
    placeholders: placeholdersOf(template),
  };
}
