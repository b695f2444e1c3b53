import type { Header } from '@hookyard/contracts';

/** What a delivery says, wherever it goes. */
export interface Message {
  /** Its `webhook-id`. */
  id: string;
  headers: Header[];
  body: Buffer;
}
