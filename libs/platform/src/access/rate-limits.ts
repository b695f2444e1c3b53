import type { RegistryView } from '@hookyard/views';
import type { Settings } from '../settings/settings.js';
import { RateLimit } from './rate-limit.js';

/** Requests that one process has admitted, for the account or the flow that `name` names. */
export interface Admitted {
  limit: 'account' | 'link' | 'events';
  name: string;
  requests: number;
}

/** A process's rate limits. `report` tells the processes that share them what this one has admitted. */
export class RateLimits {
  readonly account: RateLimit;
  readonly link: RateLimit;
  /** Each account's own `eventsPerSecond`. It is used only for those that have one. */
  readonly events: RateLimit;

  constructor(settings: Settings, view: RegistryView, report?: (admitted: Admitted) => void) {
    const create = (
      limit: Admitted['limit'],
      who: string,
      what: string,
      rateOf: (name: string) => number,
    ): RateLimit =>
      new RateLimit(
        (perSecond) => `${who} takes at most ${perSecond} ${what} a second`,
        rateOf,
        (name, requests) => report?.({ limit, name, requests }),
      );
    this.account = create('account', 'An account', 'requests', () => settings.HOOKYARD_ACCOUNT_RATE);
    this.link = create('link', "A flow's link", 'requests', () => settings.HOOKYARD_LINK_RATE);
    this.events = create(
      'events',
      'This account',
      'events and hooks',
      (id) => view.limitsOf(id).eventsPerSecond ?? 0,
    );
  }

  charge({ limit, name, requests }: Admitted): void {
    this[limit].charge(name, requests);
  }
}
