import { copy } from '../ui/copy';
import { curlOf } from './curl';

/** These belong to one attempt. A copy of them would not verify. */
const SIGNING = /^webhook-(signature|timestamp)$/i;

export function copyAsCurl({ url, headers: given, body }: Parameters<typeof curlOf>[0]): void {
  const headers = Object.fromEntries(Object.entries(given).filter(([name]) => !SIGNING.test(name)));
  const masked = [url, ...Object.values(headers)].some((text) => text.includes('***'));
  void copy(
    curlOf({ url, headers, body }),
    `Copied, without a signature.${masked ? ' Put your secrets in place of ***.' : ''}`,
  );
}
