import type { Header } from '@hookyard/contracts';

/** What a delivery says, wherever it goes. */
export interface Message {
  /** Its `webhook-id`. */
  id: string;
  headers: Header[];
  body: Buffer;
}

/** Outside HTTP, the case of a name matters, and libraries that verify signatures look names up in lower case. */
export function inLowerCase(headers: Header[]): Header[] {
  return headers.map(([name, value]) => [name.toLowerCase(), value]);
}
