import { defineEntity } from '@hookyard/store';

export interface FailingWebhook {
  webhook: string;
  since: string;
  /** Why it failed last, in words that may be mailed. */
  cause: string | null;
  /** The time from which `disableAfterSeconds` is counted, if it is. */
  countsFrom: string | null;
  /** Set if it works again but has been flapping: when it counts as recovered, unless it fails again. */
  recoversAt: string | null;
  /** Set while only probes go to its endpoint. */
  downSince: string | null;
}

/** The table of the webhooks that are failing now. */
export const failingWebhooks = defineEntity<FailingWebhook>('failing', {
  webhook: { type: 'text', primary: true },
  since: 'timestamptz',
  cause: { type: 'text', nullable: true },
  countsFrom: { type: 'timestamptz', nullable: true },
  recoversAt: { type: 'timestamptz', nullable: true },
  downSince: { type: 'timestamptz', nullable: true },
});
