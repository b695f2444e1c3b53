import { type Auth, MASK, Problem } from '@hookyard/contracts';
import { type KeptSecret, resolveSecret } from '../masking/mask.js';
import { MAX_PATH_LENGTH } from '../url/fill.js';
import { parseUrl, placeholdersOf, type UrlTemplate } from '../url/template.js';

/** Some services take their key as the user name. */
const MIN_SECRET_USER_LENGTH = 20;

type SecretField = 'user' | 'password' | 'token' | 'clientSecret';

const TITLES: Record<SecretField, string> = {
  user: 'the user name',
  password: 'the password',
  token: 'the bearer token',
  clientSecret: 'the client secret',
};

/** The fields that hold a secret, with their values. */
export function secretsIn(auth: Auth): [SecretField, string][] {
  if (auth.type === 'bearer') return [['token', auth.token]];
  if (auth.type === 'oauth2') return [['clientSecret', auth.clientSecret]];
  const { user, password } = auth;
  const all: [SecretField, string][] = [['password', password]];
  if (password === '' || user.length >= MIN_SECRET_USER_LENGTH) all.push(['user', user]);
  return all.filter(([, value]) => value !== '');
}

export function maskedAuth(auth: Auth): Auth {
  return { ...auth, ...Object.fromEntries(secretsIn(auth).map(([field]) => [field, MASK])) };
}

/** The value of the Authorization header, as its scheme and its secret part. OAuth has none until it has a token. */
export function authorizationOf(auth: Auth): [scheme: string, credentials: string] | undefined {
  if (auth.type === 'basic')
    return ['Basic', Buffer.from(`${auth.user}:${auth.password}`).toString('base64')];
  return auth.type === 'bearer' ? ['Bearer', auth.token] : undefined;
}

export function parseTokenUrl(tokenUrl: string): UrlTemplate {
  const refuse = (detail: string): Problem => Problem.field('/auth/tokenUrl', detail);
  let template: UrlTemplate;
  try {
    template = parseUrl(tokenUrl);
  } catch (error) {
    throw error instanceof Problem ? refuse(error.errors[0]?.detail ?? error.message) : error;
  }
  if (template.user !== null)
    throw refuse('Must not hold user:password@. Give those as clientId and clientSecret.');
  if (placeholdersOf(template).length > 0) throw refuse('Must not hold a placeholder.');
  // Letters outside ASCII grow when they are encoded.
  if (new URL(tokenUrl).href.length > MAX_PATH_LENGTH)
    throw refuse(`Must have at most ${MAX_PATH_LENGTH} characters once it is encoded.`);
  return template;
}

/** The authentication after a change, in which a mask stands for the stored secret. It also lists the secrets that were kept. */
export function applyAuth(
  stored: Auth | undefined,
  given: Auth | null | undefined,
): { auth: Auth | undefined; kept: KeptSecret[] } {
  const wanted = given === undefined ? stored && maskedAuth(stored) : given;
  if (!wanted) return { auth: undefined, kept: [] };
  const secrets = new Map(stored?.type === wanted.type ? secretsIn(stored) : []);
  const typed = (Object.entries(wanted) as [SecretField, string][]).filter(([field]) => field in TITLES);
  const resolved = typed.map(([field, text]) => [
    field,
    resolveSecret(text, secrets.get(field), `/auth/${field}`),
  ]);
  const auth = { ...wanted, ...Object.fromEntries(resolved) } as Auth;
  const keptFields = typed.filter(([, text]) => text === MASK).map(([field]) => field);
  if (auth.type === 'basic' && auth.user + auth.password === '')
    throw Problem.field('/auth/user', 'Give a user name, a password or both.');
  if (keptFields.includes('user') && !secretsIn(auth).some(([field]) => field === 'user'))
    throw Problem.field(
      '/auth/user',
      'Beside a password, the stored user name would no longer be masked. Type it again.',
    );
  return { auth, kept: keptFields.map((field) => ({ pointer: `/auth/${field}`, name: TITLES[field] })) };
}
