import type { Answer, Hookyard } from '@hookyard/sdk/client';
import { createContext, use } from 'react';

export type OwnKey = Answer<'get', '/v1/keys/self'>;
export type Permission = OwnKey['permissions'][number];

export interface Session {
  api: Hookyard;
  /** A client with the same key that names no account. */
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
