import { z } from 'zod';
import { instant } from '../api/fields.js';
import type { Trigger } from './trigger.js';

export const retryDelays = z
  .array(
    z
      .number()
      .min(0)
      .max(7 * 86_400),
  )
  .max(50);

const retryPolicyName = z.enum(['parseur', 'standard']);
export type RetryPolicyName = z.infer<typeof retryPolicyName>;

export const retry = z.strictObject({
  policy: retryPolicyName
    .nullish()
    .describe('By default, parseur for the document, table and task triggers, and standard for the others.'),
  delays: retryDelays.nullish().describe("Seconds between tries. By default, the policy's schedule."),
  onReadTimeout: z.boolean().nullish().describe('By default, on under standard and off under parseur.'),
  recover: z
    .boolean()
    .nullish()
    .describe(
      'What runs out of tries is resent after the next success. Where order is kept, it keeps its place and goes on retrying. By default, on under standard and off under parseur.',
    ),
});

export const disableAfterSeconds = z
  .union(
    [
      z
        .number()
        .min(1)
        .max(365 * 86_400),
      z.literal('never'),
    ],
    {
      error: 'Must be from 1 second to 365 days, in seconds, or "never".',
    },
  )
  .describe(
    'It is disabled after failing this long with no success. By default, five days under the standard policy, and else never.',
  );

export const disabledReason = z.enum(['gone', 'failing', 'manual']);

/** When a webhook was last stopped and started. Each field is missing until that first happens. */
export const switches = z.object({
  disabledAt: instant.optional(),
  disabledReason: disabledReason.optional(),
  enabledAt: instant.optional(),
  /** No earlier failure counts towards disabling it. It could then send again after a stop, or first got a limit. */
  resumedAt: instant.optional(),
});

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** Each policy's schedule, in seconds. */
export const RETRY_DELAYS: Record<RetryPolicyName, readonly number[]> = {
  parseur: [1, 4, 9, 16, 25].map((minutes) => minutes * MINUTE),
  standard: [5, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR)],
};

interface Retrying {
  trigger: Trigger;
  retry: z.infer<typeof retry> | null;
}

/** The policy that a webhook retries under. */
export function retryPolicyOf(webhook: Retrying): RetryPolicyName {
  const isPlain = webhook.trigger === 'event' || webhook.trigger === 'webhook.health';
  return webhook.retry?.policy ?? (isPlain ? 'standard' : 'parseur');
}

/** Whether `retry.recover` is on, by the webhook's own word or by its policy. */
export function recovers(webhook: Retrying): boolean {
  return webhook.retry?.recover ?? retryPolicyOf(webhook) === 'standard';
}

/** For how many seconds a webhook may fail with no success before it is disabled. Never is `Infinity`. */
export function disableAfterOf(
  webhook: Retrying & { disableAfterSeconds: z.infer<typeof disableAfterSeconds> | null },
): number {
  const seconds = webhook.disableAfterSeconds ?? (retryPolicyOf(webhook) === 'standard' ? 5 * DAY : 'never');
  return seconds === 'never' ? Infinity : seconds;
}
