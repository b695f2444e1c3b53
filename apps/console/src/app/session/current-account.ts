import { useEffect } from 'react';
import { useLocation, useMatches, useNavigate, useSearchParams } from 'react-router';
import { route } from '../navigation/paths';
import { chooseAccount, useCredentials, visitAccount } from './credentials';

/** The `handle` of the routes that show one account at a time. */
export const ONE_ACCOUNT = 'one account';

/** The state of a navigation by which the user chooses an account, as opposed to following a link into one. */
const CHOICE = 'account choice';

/** An account's id, or nothing for all accounts. */
const ACCOUNT_ID = /^[!-~]*$/;

/**
 * The account that a key which spans accounts is looking at, or undefined for all of them. A link's `?account=` holds
 * for its own page, and for the one-account pages that follow it. The overview, documents and log then return to the
 * account that the user chose, so that opening a search hit does not narrow the next search.
 */
export function useCurrentAccount(): string | undefined {
  const { account: chosen, visited } = useCredentials();
  const named = useSearchParams()[0].get('account');
  const linked = named !== null && ACCOUNT_ID.test(named) ? named : undefined;
  const isChoice = useLocation().state === CHOICE;
  const showsOneAccount = useMatches().some(({ handle }) => handle === ONE_ACCOUNT);
  const visiting = linked ?? (showsOneAccount ? visited : undefined);
  useEffect(() => {
    if (isChoice && linked !== undefined) chooseAccount(linked || undefined);
    visitAccount(visiting);
  }, [isChoice, linked, visiting]);
  return (visiting ?? chosen) || undefined;
}

/** Returns a function that switches the whole console to an account, or to all for an empty id, and opens `page`. */
export function useSwitchAccount() {
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  return (account: string, page?: string) => {
    if (page !== undefined) return navigate(page + route`?account=${account}`, { state: CHOICE });
    const query = new URLSearchParams(search);
    query.set('account', account);
    return navigate({ pathname, search: query.toString() }, { state: CHOICE });
  };
}
