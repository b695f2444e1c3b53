import { SystemFault } from '@hookyard/contracts';

/**
 * Handles a batch. If the handler throws, the batch is halved until the record at fault is alone, and that record goes to
 * `reject`. An outage or a SQL mistake is no record's fault, so it is thrown on and the caller tries the batch again.
 */
export async function isolate<Item>(
  records: Item[],
  handle: (records: Item[]) => Promise<void>,
  reject: (record: Item, error: Error) => Promise<void>,
): Promise<void> {
  try {
    await handle(records);
  } catch (error) {
    if (error instanceof SystemFault) throw error;
    const [first] = records;
    if (first && records.length === 1) return reject(first, error as Error);
    const middle = Math.ceil(records.length / 2);
    await isolate(records.slice(0, middle), handle, reject);
    await isolate(records.slice(middle), handle, reject);
  }
}
