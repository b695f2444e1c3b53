import type { Schemas } from '@hookyard/sdk/client';
import { duration } from '../ui/amounts';
import { isPlain, type Trigger } from './triggers';

export type Policy = NonNullable<NonNullable<Schemas['Webhook']['retry']>['policy']>;

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

interface Rules {
  label: string;
  hint: string;
  delays: number[];
  onReadTimeout: boolean;
  recover: boolean;
  disableAfterSeconds: number | 'never';
}

/** What each policy does for a webhook that sets nothing else. */
export const POLICIES: Record<Policy, Rules> = {
  standard: {
    label: 'Standard',
    hint: 'Every failure but a 410 or a blocked address is retried.',
    delays: [5, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR)],
    onReadTimeout: true,
    recover: true,
    disableAfterSeconds: 5 * DAY,
  },
  parseur: {
    label: 'Parseur',
    hint: 'A failed connection, a 408, a 429 and a 5xx are retried. Any other answer is final.',
    delays: [1, 4, 9, 16, 25].map((minutes) => minutes * MINUTE),
    onReadTimeout: false,
    recover: false,
    disableAfterSeconds: 'never',
  },
};

export function policyOf(trigger: Trigger, chosen: Policy | null | undefined): Policy {
  return chosen ?? (isPlain(trigger) ? 'standard' : 'parseur');
}

const list = new Intl.ListFormat('en-GB');

/** Waits in seconds as words, such as "after 1 min and 4 min: 3 tries in 5 min". */
export function describeDelays(delays: number[]): string {
  const total = delays.reduce((sum, seconds) => sum + seconds, 0);
  const waits = list.format(delays.map((seconds) => duration(seconds * 1000)));
  return `after ${waits}: ${delays.length + 1} tries in ${duration(total * 1000)}`;
}
