import { type IncomingRecord, Outage } from '@hookyard/contracts';

type Handle = (records: IncomingRecord[]) => Promise<void>;

/** Halves a batch that makes its handler throw until the record at fault is alone, and gives that one up. */
export async function isolate(
  records: IncomingRecord[],
  handle: Handle,
  giveUp: (record: IncomingRecord, error: Error) => Promise<void>,
): Promise<void> {
  try {
    await handle(records);
  } catch (error) {
    if (error instanceof Outage) throw error;
    const [first] = records;
    if (first && records.length === 1) return giveUp(first, error as Error);
    const middle = Math.ceil(records.length / 2);
    await isolate(records.slice(0, middle), handle, giveUp);
    await isolate(records.slice(middle), handle, giveUp);
  }
}
