import { Hookyard, HookyardError, newIdempotencyKey } from '@hookyard/sdk/client';
import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { Intentions } from '../data/intentions';
import { ROOT } from '../navigation/root';
import { actionClient } from './action-client';
import { endSession } from './credentials';
import { currentGesture } from './gestures';

export const EXPIRED = 'This link has expired. Ask for a new one where you got it.';

// The client retries only once, because showing the failure with a "Try again" button is better than a long wait.
const CONNECTION = { url: ROOT, retries: 1 };

export function clientFor(key: string, account?: string): Hookyard {
  return new Hookyard({ ...CONNECTION, key, account });
}

export function newIntentions(): Intentions {
  return new Intentions({ now: () => Date.now(), gesture: currentGesture, newKey: newIdempotencyKey });
}

export function actionClientFor(key: string, intentions: Intentions, account?: string): Hookyard {
  return actionClient({ ...CONNECTION, key, account }, intentions);
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof HookyardError && error.code === code;
}

export function isMissing(error: unknown): boolean {
  return error instanceof HookyardError && error.status === 404;
}

/** A cache for one key in one account. The first 401 ends the session. */
export function cacheFor(key: string): QueryClient {
  const onError = (error: Error) => {
    if (!(error instanceof HookyardError) || error.status !== 401) return;
    endSession(
      key,
      error.code === 'link_expired' ? EXPIRED : 'That key or link is not valid. It may have been revoked.',
    );
  };
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    // Requests are made even when the browser is offline, because Hookyard may run on the same machine.
    defaultOptions: {
      queries: { retry: false, networkMode: 'always', gcTime: 60_000 },
      mutations: { networkMode: 'always' },
    },
  });
}
