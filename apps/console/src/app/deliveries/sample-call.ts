import { ROOT } from '../navigation/root';
import { useSession } from '../session/session';
import { curlOf } from './curl';

/** Returns a function that writes a call of the API as a command to copy. One with a body is a POST. */
export function useSampleCall() {
  const { self, account } = useSession();
  const headers = {
    Authorization: 'Bearer <your key>',
    ...(self.account === null && account !== undefined && { 'Hookyard-Account': account }),
  };
  return (path: string, body?: string) => curlOf({ url: ROOT + path, headers, body });
}
