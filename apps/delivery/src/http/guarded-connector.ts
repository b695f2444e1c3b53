import { type LookupAddress, promises as dns } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import type { AddressGuard } from '@hookyard/endpoint';
import { buildConnector } from 'undici';
import { CONNECT_MS } from '../attempts/timing.js';
import { Refusal } from './errors.js';

/** Dials only addresses that the guard allows. Each is judged as it is dialled, so a name cannot change in between. */
export function guardedConnector(guard: AddressGuard): buildConnector.connector {
  // A lookup occupies one of a few threads, so a slow name gets only one, however many requests wait for it.
  const lookups = new Map<string, Promise<LookupAddress[]>>();

  const resolve = async (hostname: string): Promise<LookupAddress[]> => {
    const addresses = await dns.lookup(hostname, { all: true }).catch((error: unknown) => {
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

  const lookup: LookupFunction = (hostname, _options, callback) => {
    const pending = lookups.get(hostname) ?? resolve(hostname).finally(() => lookups.delete(hostname));
    lookups.set(hostname, pending);
    pending.then(
      (addresses) => callback(null, addresses),
      (error: unknown) => callback(error as Error, []),
    );
  };

  // With autoSelectFamily, Node asks for all of a name's addresses and tries them in turn.
  const connect = buildConnector({
    timeout: CONNECT_MS,
    lookup,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: 2000,
    rejectUnauthorized: true,
  });

  return (options, callback) => {
    const { hostname } = options;
    // A literal address is never looked up.
    if (isIP(hostname) && !guard.allows(hostname)) {
      process.nextTick(callback, new Refusal('target_blocked', guard.refusal(hostname, hostname)), null);
    } else {
      connect(options, callback);
    }
  };
}
