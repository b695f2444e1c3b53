import {
  type DeliveryFacts,
  deliveryFacts,
  type OutgoingRecord,
  renderRequested,
  type RequestFacts,
} from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import { loadBody, loadEvent, type StoredEvent } from '../events/stored-events.js';

/** More bodies join a record only while it is this small, so it is never larger than an event and one body. */
const SHARED_BYTES = 2 ** 20;
const NONE = Buffer.alloc(0);

interface Group extends StoredEvent {
  deliveries: { delivery: DeliveryFacts; body: Buffer }[];
  bytes: number;
}

function recordOf({ event, data, deliveries }: Group, request: RequestFacts): OutgoingRecord {
  const sized = deliveries.map(({ delivery, body }) => ({ delivery, size: body.length }));
  const payload = Buffer.concat([data ?? NONE, ...deliveries.map(({ body }) => body)]);
  return renderRequested.encode(
    { do: 'resend', event, request, dataSize: data?.length ?? 0, deliveries: sized },
    payload,
  );
}

/** Asks for the rounds that these deliveries carry. Neighbours from one event, such as a table's rows, share its data. */
export async function* resendRecords(
  sql: Sql,
  deliveries: DeliveryFacts[],
  request: RequestFacts,
): AsyncGenerator<OutgoingRecord> {
  let group: Group | undefined;
  for (const delivery of deliveries) {
    const body = (await loadBody(sql, delivery)) ?? NONE;
    if (group?.event.key !== delivery.eventKey || group.bytes + body.length > SHARED_BYTES) {
      if (group) yield recordOf(group, request);
      const stored = await loadEvent(sql, delivery.eventKey);
      group = stored && { deliveries: [], bytes: 0, ...stored };
    }
    if (!group) continue;
    group.deliveries.push({ delivery: deliveryFacts.parse(delivery), body });
    group.bytes += body.length;
  }
  if (group) yield recordOf(group, request);
}
