import type { Settings } from '../settings/settings.js';
import { RateLimit } from './rate-limit.js';

/** Requests that one process has admitted, for the account or the flow that `name` names. */
export interface Admitted {
  limit: 'account' | 'link';
  name: string;
  requests: number;
}

/** A process's rate limits. `report` tells the processes that share them what this one has admitted. */
export class RateLimits {
  readonly account: RateLimit;
  readonly link: RateLimit;

  constructor(settings: Settings, report?: (admitted: Admitted) => void) {
    const create = (limit: Admitted['limit'], what: string, perSecond: number): RateLimit =>
      new RateLimit(what, perSecond, (name, requests) => report?.({ limit, name, requests }));
    this.account = create('account', 'An account', settings.HOOKYARD_ACCOUNT_RATE);
    this.link = create('link', "A flow's link", settings.HOOKYARD_LINK_RATE);
  }

  charge({ limit, name, requests }: Admitted): void {
    this[limit].charge(name, requests);
  }
}
