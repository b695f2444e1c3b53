import type { Schemas } from '@hookyard/sdk/client';
import { invalid } from '../../ui/invalid';
import { numberAt, wordsOf } from '../../ui/typed-text';
import type { Policy } from '../retry-policies';

type Webhook = Schemas['Webhook'];

export const SCHEDULES = { default: "The policy's", own: 'Its own', none: 'Never retry' };

/** The units in which the time until disabling is typed, largest first, each with its seconds. */
export const UNITS = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };
type Unit = keyof typeof UNITS;

/** What a webhook does about failures, as it stands in the form. Null leaves a setting to the policy. */
export interface RetryDraft {
  policy: Policy | null;
  schedule: keyof typeof SCHEDULES;
  delays: string;
  onReadTimeout: boolean | null;
  recover: boolean | null;
  disabling: 'default' | 'after' | 'never';
  disableAfter: string;
  unit: Unit;
}

function disablingOf(seconds: Webhook['disableAfterSeconds']) {
  if (typeof seconds !== 'number')
    return { disabling: seconds ?? 'default', disableAfter: '', unit: 'days' } as const;
  const unit = (Object.keys(UNITS) as Unit[]).find((each) => seconds % UNITS[each] === 0) ?? 'seconds';
  return { disabling: 'after', disableAfter: String(seconds / UNITS[unit]), unit } as const;
}

export function retryDraftOf(webhook?: Webhook): RetryDraft {
  const { policy = null, delays, onReadTimeout = null, recover = null } = webhook?.retry ?? {};
  return {
    policy,
    schedule: delays ? (delays.length > 0 ? 'own' : 'none') : 'default',
    delays: delays?.join(', ') ?? '',
    onReadTimeout,
    recover,
    ...disablingOf(webhook?.disableAfterSeconds ?? null),
  };
}

function delaysOf({ schedule, delays }: RetryDraft): number[] | null {
  if (schedule !== 'own') return schedule === 'none' ? [] : null;
  const waits = wordsOf(delays).map((word) => numberAt('/retry/delays', word));
  if (waits.length === 0) throw invalid('/retry/delays', 'Give at least one wait, in seconds.');
  return waits;
}

export function retryOf(draft: RetryDraft): Webhook['retry'] {
  const { policy, onReadTimeout, recover } = draft;
  const retry = { policy, delays: delaysOf(draft), onReadTimeout, recover };
  return Object.values(retry).some((value) => value !== null) ? retry : null;
}

export function disableAfterOf({
  disabling,
  disableAfter,
  unit,
}: RetryDraft): Webhook['disableAfterSeconds'] {
  if (disabling === 'after') return numberAt('/disableAfterSeconds', disableAfter) * UNITS[unit];
  return disabling === 'never' ? disabling : null;
}
