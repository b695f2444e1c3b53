import { z } from 'zod';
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
  onReadTimeout: z.boolean().nullish(),
  recover: z
    .boolean()
    .nullish()
    .describe(
      'What runs out of tries is resent after the next success. Where order is kept, it keeps its place and goes on retrying.',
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

/** The policy that a webhook retries under. */
export function retryPolicyOf(webhook: {
  trigger: Trigger;
  retry: z.infer<typeof retry> | null;
}): RetryPolicyName {
  const isPlain = webhook.trigger === 'event' || webhook.trigger === 'webhook.health';
  return webhook.retry?.policy ?? (isPlain ? 'standard' : 'parseur');
}
