import type { AddressGuard, Target } from '@hookyard/endpoint';
import type { LinkView } from '@hookyard/views';
import { PublicUrl } from './public-url.js';

type Address = Pick<Target, 'origin' | 'path'>;

/** Gives `localhost` and 127.0.0.1 one spelling, since users take either for the other. */
function spelledAlike(origin: string): string {
  return origin.replace(/\/\/localhost(?=:|$)/, '//127.0.0.1');
}

/** Where a webhook may point: wherever the address guard allows, and at its own account's flow links. */
export class Targets {
  /** Where this process reaches the links. In a container, the public URL may lead to the container itself. */
  private readonly ingestion: PublicUrl;

  constructor(
    private readonly guard: AddressGuard,
    private readonly links: LinkView,
    private readonly publicUrl: PublicUrl,
    ingestionUrl: string | undefined,
  ) {
    this.ingestion = ingestionUrl === undefined ? publicUrl : new PublicUrl(ingestionUrl);
  }

  /**
   * Where to send the request, if this is one of the account's flow links. The path is then that link's and nothing else,
   * so no more is opened.
   */
  async ownLink(account: string, { origin, path }: Address): Promise<Address | undefined> {
    if (!path.includes('/hooks/')) return undefined;
    const shown = new URL(this.publicUrl.link(''));
    if (spelledAlike(origin) !== spelledAlike(shown.origin) || !path.startsWith(shown.pathname))
      return undefined;
    const tokenAndQuery = path.slice(shown.pathname.length);
    const token = /^(\w+)(\?|$)/.exec(tokenAndQuery)?.[1];
    if (!token || (await this.links.find(token))?.account !== account) return undefined;
    const dialled = new URL(this.ingestion.link(''));
    return { origin: dialled.origin, path: dialled.pathname + tokenAndQuery };
  }

  /** Why a webhook of this account may not be saved with this URL, if that can be told without a lookup. */
  async refusalOf(account: string, target: Target): Promise<string | undefined> {
    const refusal = this.guard.refusalOf(target.hostname);
    return refusal && !(await this.ownLink(account, target)) ? refusal : undefined;
  }
}
