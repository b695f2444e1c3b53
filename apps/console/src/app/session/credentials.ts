import { useSyncExternalStore } from 'react';

interface Credentials {
  key?: string;
  /** The account that a key which spans accounts is looking at. */
  account?: string;
  /** Why the last session ended, if the user did not end it. */
  ended?: string;
}

const ITEM = 'hookyard.session';
const listeners = new Set<() => void>();
let current = JSON.parse(sessionStorage.getItem(ITEM) ?? '{}') as Credentials;

function keep(next: Credentials): void {
  current = next;
  sessionStorage.setItem(ITEM, JSON.stringify(next));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useCredentials = () => useSyncExternalStore(subscribe, () => current);
export const signIn = (key: string) => keep({ key });
export const signOut = () => keep({});
export const chooseAccount = (account: string | undefined) => keep({ ...current, account });

/** A late refusal of an earlier key must not end the session that replaced it. */
export function endSession(key: string, ended: string): void {
  if (current.key === key) keep({ ended });
}

/** Signs in with a link's `#key=`, and takes it out of the address bar and the tab's history. */
export function takeKeyFromLink(): void {
  const given = /^#key=(.+)/.exec(location.hash)?.[1];
  if (!given) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  // In a key, a plus sign is itself and not a space.
  signIn(new URLSearchParams(`key=${given.replaceAll('+', '%2B')}`).get('key') ?? given);
}
