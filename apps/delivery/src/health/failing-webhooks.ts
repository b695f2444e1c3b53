import { defineEntity } from '@hookyard/store';

/** The table of the webhooks that are failing now. */
export const failingWebhooks = defineEntity<{ webhook: string; since: string }>('failing', {
  webhook: { type: 'text', primary: true },
  since: 'timestamptz',
});
