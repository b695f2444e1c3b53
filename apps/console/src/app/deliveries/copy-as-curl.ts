import { copy } from '../ui/copy';
import { curlOf, type CurlRequest } from './curl';

/** The signature headers are valid for one attempt only, so a copied command leaves them out. */
const SIGNING = /^webhook-(signature|timestamp)$/i;

export function copyAsCurl({ method, url, headers: given, body }: CurlRequest): void {
  const headers = Object.fromEntries(Object.entries(given).filter(([name]) => !SIGNING.test(name)));
  const masked = [url, ...Object.values(headers)].some((text) => text.includes('***'));
  void copy(
    curlOf({ method, url, headers, body }),
    `Copied, without a signature.${masked ? ' Put your secrets in place of ***.' : ''}`,
  );
}
