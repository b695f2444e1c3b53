import { z } from 'zod';
import type { Token } from './token-cache.js';

/** How long a token is taken to live if its issuer does not say. */
const ASSUMED_LIFE_MS = 5 * 60_000;

export interface OAuthClient {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string | null;
  audience?: string | null;
  /** Where the id and the secret go. By default, in Basic authentication. */
  clientAuth?: 'basic' | 'body';
}

const granted = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  // Some issuers write the number as text.
  expires_in: z.coerce.number().positive().optional().catch(undefined),
});
const refused = z.object({ error: z.string(), error_description: z.string().optional().catch(undefined) });
const claims = z.object({ exp: z.number() });

function parse<Shape>(schema: z.ZodType<Shape>, text: string): Shape | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** A receiver goes by a JWT's own `exp`, which is earlier than `expires_in` says if the issuer has cached the token. */
function endOf(
  { access_token: token, expires_in: seconds }: z.infer<typeof granted>,
  askedAt: number,
): number {
  const jwt = parse(claims, Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  const end = Math.min(jwt ? jwt.exp * 1000 : Infinity, askedAt + (seconds ?? Infinity) * 1000);
  return end === Infinity ? askedAt + ASSUMED_LIFE_MS : end;
}

/** RFC 6749 has the id and the secret form-encoded before they are joined. */
function basicOf({ clientId, clientSecret }: OAuthClient): string {
  return btoa(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`);
}

/** The issuer's own reason, on one line, and without the secret, which it may have echoed. */
function reasonIn(body: string, client: OAuthClient): string {
  const { error, error_description: description } = parse(refused, body) ?? {};
  if (error === undefined) return '';
  let reason = description ? ` ${error} (${description})` : ` ${error}`;
  for (const secret of [basicOf(client), encodeURIComponent(client.clientSecret), client.clientSecret])
    reason = reason.replaceAll(secret, '***');
  return reason.replace(/\p{Cc}+/gu, ' ').slice(0, 300);
}

/** The request for a token by OAuth's client credentials grant, which is to be posted to the token URL. */
export function tokenRequestOf(client: OAuthClient): { headers: Record<string, string>; body: string } {
  const { clientId, clientSecret, scope, audience } = client;
  const isInBody = client.clientAuth === 'body';
  const form = new URLSearchParams({
    grant_type: 'client_credentials',
    ...(scope && { scope }),
    ...(audience && { audience }),
    ...(isInBody && { client_id: clientId, client_secret: clientSecret }),
  });
  const headers = {
    'content-type': 'application/x-www-form-urlencoded',
    accept: 'application/json',
    ...(!isInBody && { authorization: `Basic ${basicOf(client)}` }),
  };
  return { headers, body: form.toString() };
}

/** The token in the issuer's answer. It throws if there is none, with a message that holds no secret. */
export function tokenIn(
  { status, body }: { status: number; body: string },
  client: OAuthClient,
  askedAt: number,
): Token {
  const grant = status >= 200 && status <= 299 ? parse(granted, body) : undefined;
  if (grant) return { value: grant.access_token, expiresAt: endOf(grant, askedAt) };
  throw new Error(
    `the OAuth token URL answered ${status}${reasonIn(body, client) || ' with no access token'}`,
  );
}
