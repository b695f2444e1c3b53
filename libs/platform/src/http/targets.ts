import type { AddressGuard, Target } from '@hookyard/endpoint';
import type { LinkView } from '@hookyard/views';
import type { PublicUrl } from './public-url.js';

/** Where a webhook may point: wherever the address guard allows, and at its own account's flow links. */
export class Targets {
  constructor(
    private readonly guard: AddressGuard,
    private readonly links: LinkView,
    private readonly publicUrl: PublicUrl,
    readonly ingestionUrl: string | undefined,
  ) {}

  /** The origin to dial if this is such a link. Its path is then that link's and nothing else, so no more is opened. */
  async ownLinkOrigin(
    account: string,
    { origin, path }: Pick<Target, 'origin' | 'path'>,
  ): Promise<string | undefined> {
    if (!path.includes('/hooks/')) return undefined;
    const own = new URL(this.publicUrl.link(''));
    const sameServer = origin === own.origin || origin.replace('//localhost', '//127.0.0.1') === own.origin;
    const token =
      sameServer &&
      path.startsWith(own.pathname) &&
      /^(\w+)(\?|$)/.exec(path.slice(own.pathname.length))?.[1];
    return token && (await this.links.find(token))?.account === account ? own.origin : undefined;
  }

  /** Why a webhook of this account may not be saved with this URL, if that can be told without a lookup. */
  async refusalOf(account: string, target: Target): Promise<string | undefined> {
    const refusal = this.guard.refusalOf(target.hostname);
    return refusal && !(await this.ownLinkOrigin(account, target)) ? refusal : undefined;
  }
}
