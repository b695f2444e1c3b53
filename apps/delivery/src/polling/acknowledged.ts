import { POLLING } from '@hookyard/contracts';
import type { Outcome, Prepared } from '../destinations/destination.js';

const DELIVERED: Outcome = {
  kind: 'delivered',
  retryAfterMs: 0,
  error: null,
  detail: null,
  responseStatus: null,
  responseBody: null,
};

/** The attempt at a delivery that its receiver has fetched and acknowledged. There is nothing left to send. */
export const ACKNOWLEDGED: Prepared = { address: POLLING, send: () => Promise.resolve(DELIVERED) };
