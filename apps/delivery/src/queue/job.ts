import type { DeliveryRequest } from '@hookyard/contracts';

/** A queue row that this process holds a lease on. */
export interface Job extends DeliveryRequest {
  body: Buffer | null;
  orderKey: string | null;
  /** Fences the lease: a row that someone else has taken since has a higher one. */
  step: number;
  /** This attempt's number in its round. */
  attempts: number;
  /** How many earlier attempts count against the retry schedule. */
  tries: number;
  /** When it was due, before it was leased. */
  dueAt: number;
  leaseEnd: number;
}

let [lastTime, lastText] = [NaN, ''];

/** A batch asks for the same moment over and over. */
export function iso(time: number): string {
  if (time !== lastTime) [lastTime, lastText] = [time, new Date(time).toISOString()];
  return lastText;
}
