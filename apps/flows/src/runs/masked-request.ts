import type { HookSecrets } from '@hookyard/contracts';
import { MASK } from '@hookyard/endpoint';

/** Signature headers are left out on purpose: `hookyard listen` forwards them, for the developer's code to verify. */
const CREDENTIAL_NAME =
  /authorization|cookie|secret|token|password|passwd|credential|(^|[-_]|api)key$|(^|[-_])(auth|sig|sign)$/i;
const PUBLIC_NAME =
  /^(content-(type|length|encoding)|user-agent|accept|accept-encoding|host|connection|(webhook|svix)-(id|timestamp)|hookyard-.*)$/i;

/** Masks a hook's headers and query. An admin sees all but the credentials, and other callers only well-known headers. */
export function maskedRequest({ headers, query }: HookSecrets, isAdmin: boolean): HookSecrets {
  const mask = <Value>(values: Record<string, Value>): Record<string, Value | string> =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [
        name,
        (isAdmin ? !CREDENTIAL_NAME.test(name) : PUBLIC_NAME.test(name)) ? value : MASK,
      ]),
    );
  return { headers: mask(headers), query: mask(query) };
}

/** These names hold nothing but credentials. One that only ends like them, such as `issue_key`, is usually data. */
const CREDENTIAL_PARAMETER =
  /^((access|api|auth|client|secret)[-_]?(key|secret|token)|authorization|passw(or)?d|secret|token)$/i;

/** The query of a hook that has no body, as its row. Credentials are masked in it, since rows are stored unencrypted. */
export function rowOfQuery({ query }: HookSecrets): HookSecrets['query'] {
  return Object.fromEntries(
    Object.entries(query).map(([name, value]) => [name, CREDENTIAL_PARAMETER.test(name) ? MASK : value]),
  );
}
