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
import { applyDestination, maskedDestination } from '../destinations/apply-destination.js';
import { headerValue, maskedHeaderNames, parseHeaders } from '../headers/parse-headers.js';
import { type KeptSecret, resolveSecret } from '../masking/mask.js';
import { newSigningSecret } from '../signing/keys.js';
import { formatUrl, parseUrl, placeholdersOf } from '../url/template.js';
import { describeLocation, unmaskUrl } from '../url/unmask-url.js';
import { type Location, maskUrl } from '../url/url-secrets.js';
import { checkReceiver } from './check-receiver.js';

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
  const before = stored.auth?.type === 'oauth2' ? { url: stored.auth.tokenUrl } : stored;
  const isOwnServer = parseUrl(tokenUrl).origin === parseUrl(url).origin;
  const atServer = isOwnServer ? ofAuth : [...ofAuth, ...ofTls];
  checkReceiver(before, { url: tokenUrl }, { inMessages: [], atServer }, 'The token URL');
}

/** Whether the webhook has a destination after the patch. A patch that gives a URL or a destination replaces the other. */
function hasDestination(stored: WebhookSecrets | undefined, { url, destination }: WebhookPatch): boolean {
  if (url && destination) throw Problem.field('/destination', 'Give a url or a destination, and not both.');
  if (url || destination) return Boolean(destination);
  if (stored?.destination && destination === undefined) return true;
  if (stored?.url && url === undefined) return false;
  throw Problem.field('/url', 'This field is required, unless there is a destination.');
}

function checkUrl({
  url,
  headers,
  auth,
  tls,
}: Pick<WebhookSecrets, 'url' | 'headers' | 'auth' | 'tls'>): void {
  const template = parseUrl(url);
  if (template.user !== null && headerValue(headers, 'authorization') !== undefined) {
    throw Problem.field(
      '/headers',
      'The URL has user:password@ and the headers have Authorization. Keep one of them.',
    );
  }
  if (auth && (template.user !== null || headerValue(headers, 'authorization') !== undefined))
    throw Problem.field(
      '/auth/type',
      'The URL has user:password@, or the headers have Authorization. Remove that, or this.',
    );
  if (tls && !template.origin.startsWith('https:'))
    throw Problem.field('/url', 'A webhook with a client certificate or an authority needs an https URL.');
  if (auth?.type === 'oauth2') parseTokenUrl(auth.tokenUrl);
}

/** The stored secrets with a patch applied. A new webhook has none stored, and gets a signing secret unless it brings one. */
export function applySecrets(stored: WebhookSecrets | undefined, patch: WebhookPatch): WebhookSecrets {
  const toDestination = hasDestination(stored, patch);
  const storedUrl = toDestination || stored?.destination ? undefined : stored?.url;
  const { url, kept } = patch.url
    ? unmaskUrl(parseUrl(patch.url), storedUrl)
    : { url: storedUrl ?? '', kept: [] };
  const storedHeaders = stored?.headers ?? [];
  const headers =
    patch.headers === undefined ? storedHeaders : parseHeaders(patch.headers ?? {}, storedHeaders);
  const token =
    patch.token === undefined
      ? (stored?.token ?? null)
      : patch.token && resolveSecret(patch.token, stored?.token, '/token');
  const [{ auth, kept: keptOfAuth }, { tls, kept: keptOfTls }] = [
    applyAuth(stored?.auth, patch.auth),
    applyTls(stored?.tls, patch.tls),
  ];
  const { destination, kept: keptOfDestination } = applyDestination(
    stored?.destination,
    toDestination ? patch.destination : null,
    { headers, auth, tls },
  );
  if (!destination) checkUrl({ url, headers, auth, tls });
  if (stored && !patch.keepSecrets) {
    const inMessages = keptSecrets(stored, patch, kept);
    checkReceiver(
      stored,
      { url, destination },
      { inMessages, atServer: [...keptOfAuth, ...keptOfTls, ...keptOfDestination] },
    );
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
    ...(destination && { destination }),
  };
}

export type MaskedParts = Pick<
  WebhookState,
  'url' | 'destination' | 'headers' | 'token' | 'auth' | 'tls' | 'placeholders'
>;

/** The fields that show a webhook's secrets, with each secret masked. */
export function maskedParts({ url, destination, headers, token, auth, tls }: WebhookSecrets): MaskedParts {
  const template = destination ? null : parseUrl(url);
  return {
    url: template && formatUrl(maskUrl(template).masked),
    destination: destination ? maskedDestination(destination) : null,
    headers: Object.fromEntries(headers.map(([name]) => [name, MASK])),
    token: token && MASK,
    auth: auth ? maskedAuth(auth) : null,
    tls: tls ? maskedTls(tls) : null,
    placeholders: template ? placeholdersOf(template) : [],
  };
}
