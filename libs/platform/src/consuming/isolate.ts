import { Outage } from '@hookyard/contracts';

/** Halves a batch that makes its handler throw until the record at fault is alone, and gives that one up. */
export async function isolate<Item>(
  records: Item[],
  handle: (records: Item[]) => Promise<void>,
  giveUp: (record: Item, error: Error) => Promise<void>,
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
