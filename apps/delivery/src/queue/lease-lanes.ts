import type { WebhookState } from '@hookyard/contracts';
import type { Database } from '@hookyard/store';
import { type BatchLeaseRequest, leaseBatches } from '../batches/lease-batches.js';
import { isPolled, PARKED, setParked } from '../polling/parked-rows.js';
import { type Leased, leaseDueRows, type LeaseRequest } from './lease.js';

/** Another process may take an acknowledgement, so a lane that has parked rows looks for due ones this often. */
const LOOK_FOR_ACKNOWLEDGED_MS = 2000;
const PARKED_AT = Date.parse(PARKED);

/** Leases for each lane what its webhook sends: single deliveries, or batches. */
export async function leaseForLanes(
  database: Database,
  wanted: LeaseRequest[],
  webhookOf: (id: string) => WebhookState | undefined,
  now: number,
): Promise<Leased> {
  const [singles, batched]: [LeaseRequest[], BatchLeaseRequest[]] = [[], []];
  for (const request of wanted) {
    const batch = webhookOf(request.webhook)?.batch;
    if (batch) batched.push({ ...request, batch });
    else singles.push(request);
  }
  const parts: Leased[] = [];
  if (singles.length > 0) parts.push(await leaseDueRows(database, singles, now));
  if (batched.length > 0) parts.push(await leaseBatches(database, batched, now));
  const leased: Leased = {
    jobs: parts.flatMap(({ jobs }) => jobs),
    interrupted: parts.flatMap(({ interrupted }) => interrupted),
    next: new Map(parts.flatMap(({ next }) => [...next])),
  };
  for (const [webhook, next] of leased.next) {
    if (next.dueAt !== PARKED_AT) continue;
    next.dueAt = now + LOOK_FOR_ACKNOWLEDGED_MS;
    // The reconciler misses a row that was parked just as its webhook stopped being polled, or an edit while no process ran.
    const settings = webhookOf(webhook);
    if (settings && !isPolled(settings)) await setParked(database, settings);
  }
  return leased;
}
