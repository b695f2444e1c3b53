import type { Schemas } from '@hookyard/sdk/client';
import { keptOrReplaced, MASK, type Secret, secretOf } from '../../secrets/secret';

type Webhook = Schemas['Webhook'];
type Auth = NonNullable<Webhook['auth']>;

export const AUTH_TYPES = {
  none: 'None',
  basic: 'User name and password',
  bearer: 'Bearer token',
  oauth2: 'OAuth 2 client credentials',
};

/** A webhook's authentication as it stands in the form, with the fields of every type. */
export function authDraftOf(auth?: Webhook['auth']) {
  const basic = auth?.type === 'basic' ? auth : undefined;
  const oauth = auth?.type === 'oauth2' ? auth : undefined;
  const type: keyof typeof AUTH_TYPES = auth?.type ?? 'none';
  const user: Secret = basic?.user === MASK ? null : (basic?.user ?? '');
  return {
    type,
    user,
    password: secretOf(basic?.password),
    token: secretOf(auth?.type === 'bearer' ? auth.token : undefined),
    tokenUrl: oauth?.tokenUrl ?? '',
    clientId: oauth?.clientId ?? '',
    clientSecret: secretOf(oauth?.clientSecret),
    scope: oauth?.scope ?? '',
    audience: oauth?.audience ?? '',
    inBody: oauth?.clientAuth === 'body',
    /** The fields that hold a stored secret, which an empty field must not wipe. */
    storedSecrets: Object.entries(auth ?? {}).flatMap(([name, shown]) => (shown === MASK ? [name] : [])),
  };
}
export type AuthDraft = ReturnType<typeof authDraftOf>;

export function authOf(draft: AuthDraft): Auth | null {
  const { type, tokenUrl, clientId } = draft;
  if (type === 'none') return null;
  const secret = (name: 'user' | 'password' | 'token' | 'clientSecret') =>
    draft.storedSecrets.includes(name) ? keptOrReplaced(draft[name], `/auth/${name}`) : (draft[name] ?? '');
  if (type === 'basic') return { type, user: secret('user'), password: secret('password') };
  if (type === 'bearer') return { type, token: secret('token') };
  return {
    type,
    tokenUrl,
    clientId,
    clientSecret: secret('clientSecret'),
    scope: draft.scope || null,
    audience: draft.audience || null,
    clientAuth: draft.inBody ? 'body' : 'basic',
  };
}

export function tlsDraftOf(tls?: Webhook['tls']) {
  return { cert: tls?.cert ?? '', key: secretOf(tls?.key), ca: tls?.ca ?? '' };
}
export type TlsDraft = ReturnType<typeof tlsDraftOf>;

/** Clearing the certificate also removes its stored key. */
export function tlsOf({ cert, key, ca }: TlsDraft): Webhook['tls'] {
  const all = { cert: cert.trim(), key: key ?? (cert.trim() && MASK), ca: ca.trim() };
  return Object.values(all).some(Boolean) ? all : null;
}
