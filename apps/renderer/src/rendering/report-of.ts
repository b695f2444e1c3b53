import { eventRendered, type OutgoingRecord, type Rendered, type SetAside } from '@hookyard/contracts';
import type { Sending, Tally } from './requester.js';

/** The report of an event's rendering. `setAside` names the webhooks whose renderings will be reported later. */
export function reportOf(
  { event, data, dataPlace, request }: Sending,
  { deliveries, skips }: Tally,
  setAside?: SetAside,
): OutgoingRecord {
  const report: Rendered = { outcome: 'rendered', event, request, deliveries, skips, setAside };
  // The log already has the data of an event that is sent again. A restore needs it only if some of the work waits.
  if (request && !setAside) return eventRendered.encode(report);
  return dataPlace
    ? eventRendered.encodePointing(report, dataPlace)
    : eventRendered.encode(report, data?.bytes);
}
