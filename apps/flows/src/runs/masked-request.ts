import type { HookSecrets } from '@hookyard/contracts';
import { MASK } from '@hookyard/endpoint';

/** A signature of one request is not among them: `hookyard listen` passes it on, for the developer's code to verify. */
const CREDENTIAL =
  /authorization|cookie|secret|token|password|passwd|credential|(^|[-_]|api)key$|(^|[-_])(auth|sig|sign)$/i;
const HARMLESS =
  /^(content-(type|length|encoding)|user-agent|accept|accept-encoding|host|connection|(webhook|svix)-(id|timestamp)|hookyard-.*)$/i;

/** A hook's headers and query. Credentials are masked for everyone, and the rest for those who may read no secret. */
export function maskedRequest({ headers, query }: HookSecrets, trusted: boolean): HookSecrets {
  const mask = <Value>(values: Record<string, Value>): Record<string, Value | string> =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [
        name,
        (trusted ? !CREDENTIAL.test(name) : HARMLESS.test(name)) ? value : MASK,
      ]),
    );
  return { headers: mask(headers), query: mask(query) };
}
