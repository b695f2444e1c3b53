import type { Answer, Hookyard } from '@hookyard/sdk/client';
import { createContext, use } from 'react';

export type OwnKey = Answer<'get', '/v1/keys/self'>;
export type Permission = OwnKey['permissions'][number];

export interface Session {
  /** The client for reading. */
  api: Hookyard;
  /** The client for what the user does, which makes nothing twice. `useAction` hands it to each action. */
  actions: Hookyard;
  /** A client like `actions` that names no account. */
  unscoped: Hookyard;
  self: OwnKey;
  /** Undefined while the operator or support looks at all accounts. */
  account: string | undefined;
  may: (permission: Permission) => boolean;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('Nobody is signed in.');
  return session;
}
