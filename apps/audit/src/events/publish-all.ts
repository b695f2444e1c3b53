import type { Bus } from '@hookyard/bus';
import type { OutgoingRecord } from '@hookyard/contracts';

const FLUSH_BYTES = 4 * 2 ** 20;

/** Publishes records as they are made, holding only a few megabytes of them. Returns how many there were. */
export async function publishAll(bus: Bus, records: AsyncIterable<OutgoingRecord>): Promise<number> {
  const gathered: OutgoingRecord[] = [];
  let [count, bytes] = [0, 0];
  for await (const record of records) {
    count++;
    gathered.push(record);
    if ((bytes += record.value.length) < FLUSH_BYTES) continue;
    await bus.publish(gathered.splice(0));
    bytes = 0;
  }
  await bus.publish(gathered);
  return count;
}
