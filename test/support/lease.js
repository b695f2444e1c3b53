import { readSettings } from '@hookyard/platform';
import { Timing } from '../../apps/delivery/dist/attempts/timing.js';

/** How long a program with these settings leases the deliveries of this webhook. */
export const leaseMs = (env, webhook) => new Timing(readSettings(env)).leaseEndFor(webhook, 0);
