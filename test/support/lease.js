import { readSettings } from '@hookyard/platform';
import { Timing } from '../../apps/delivery/dist/attempts/timing.js';

/** How long a program with these settings leases the deliveries of this webhook. */
export const leaseMs = (env, webhook) => new Timing(readSettings(env)).leaseEndFor(webhook, 0);

/** Settings under which a lease lasts 11 s longer than its webhook's timeout, and not 37. */
export const SHORT_LEASES = { HOOKYARD_CONNECT_SECONDS: '2', HOOKYARD_LEASE_SLACK_SECONDS: '2' };
