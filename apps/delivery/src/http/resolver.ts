import { type LookupAddress, promises as dns } from 'node:dns';
import { isIP } from 'node:net';
import type { AddressGuard } from '@hookyard/endpoint';
import { Refusal } from './errors.js';

export type Resolve = (hostname: string) => Promise<LookupAddress[]>;

/** Gives those of a host's addresses that the guard allows, or a `Refusal`. */
export function guardedResolver(guard: AddressGuard): Resolve {
  // A lookup occupies one of a few threads, so a slow name gets only one, however many requests wait for it.
  const lookups = new Map<string, Promise<LookupAddress[]>>();

  const resolve: Resolve = async (hostname) => {
    const addresses = isIP(hostname)
      ? [{ address: hostname, family: isIP(hostname) }]
      : await dns.lookup(hostname, { all: true }).catch((error: unknown) => {
          throw new Refusal(
            'dns',
            `The name ${hostname} could not be resolved (${String((error as NodeJS.ErrnoException).code)}).`,
          );
        });
    const allowed = addresses.filter(({ address }) => guard.allows(address));
    if (allowed.length === 0)
      throw new Refusal('target_blocked', guard.refusal(hostname, addresses[0]?.address ?? '::'));
    return allowed;
  };

  return (hostname) => {
    const pending = lookups.get(hostname) ?? resolve(hostname).finally(() => lookups.delete(hostname));
    lookups.set(hostname, pending);
    return pending;
  };
}
