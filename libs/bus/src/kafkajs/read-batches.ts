import type { IncomingRecord, UnreadableBatch } from '@hookyard/contracts';
import { crc32c } from '@node-rs/crc32';
import { ATTRIBUTES, END_OF, HEADER_BYTES, MAGIC, readField } from './batch-header.js';
import { inflate, TooLarge } from './codecs.js';
import { type BatchRecord, readRecords, timeOf } from './read-records.js';

/** Once the batches of one fetch have grown by this much in being read, the rest are left for the next fetch. */
const FETCH_GROWTH_BYTES = 32 * 2 ** 20;
/** About what a record or a header takes on the heap, beside its own bytes. */
const ITEM_BYTES = 100;

export interface AbortedTransaction {
  producerId: number;
  firstOffset: number;
}

/** A record batch, which KafkaJS takes for one message. */
export interface BatchMessage {
  /** The offset of the batch's last record. KafkaJS goes on fetching after it. */
  offset: string;
  records: BatchRecord[];
}

/** How much more memory the batches of one fetch may take. All partitions of the fetch share it. */
export interface Allowance {
  bytes: number;
}

export function newAllowance(): Allowance {
  return { bytes: FETCH_GROWTH_BYTES };
}

/** The whole batches among the bytes that were fetched of one partition. The broker may cut the last one short. */
function split(fetched: Buffer): Buffer[] {
  const batches: Buffer[] = [];
  for (let rest = fetched; rest.length >= END_OF.magic;) {
    const size = END_OF.batchLength + readField(rest, 'batchLength');
    if (size < END_OF.magic || size > rest.length) break;
    batches.push(rest.subarray(0, size));
    rest = rest.subarray(size);
  }
  return batches;
}

function hasHeader(batch: Buffer): boolean {
  return readField(batch, 'magic') === MAGIC && batch.length >= HEADER_BYTES;
}

function checkIntact(batch: Buffer): void {
  if (!hasHeader(batch)) throw new Error('it is not in the format of Kafka 0.11 and later');
  if ((crc32c(batch.subarray(END_OF.crc)) | 0) !== readField(batch, 'crc'))
    throw new Error('its checksum does not match its bytes');
}

/** A corrupt header may name any last offset, so the start of the next batch bounds it. */
function lastOffsetOf(batch: Buffer, next: Buffer | undefined): number {
  const first = readField(batch, 'baseOffset');
  const named = first + (hasHeader(batch) ? readField(batch, 'lastOffsetDelta') : 0);
  return Math.max(first, Math.min(named, next ? readField(next, 'baseOffset') - 1 : Infinity));
}

/**
 * Makes a function that is given a partition's batches in order, and tells whether each holds records to hand over.
 * Those of aborted transactions do not, nor do the control batches that end transactions.
 */
function committedTest(aborted: AbortedTransaction[]): (batch: Buffer, lastOffset: number) => boolean {
  // The broker lists aborted transactions in the order of their ends, not of their starts.
  const latestFirst = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const abortedProducers = new Set<number | undefined>();
  return (batch, lastOffset) => {
    while ((latestFirst.at(-1)?.firstOffset ?? Infinity) <= lastOffset)
      abortedProducers.add(latestFirst.pop()?.producerId);
    if (!hasHeader(batch)) return true;
    const [attributes, producerId] = [readField(batch, 'attributes'), readField(batch, 'producerId')];
    if (attributes & ATTRIBUTES.control) {
      abortedProducers.delete(producerId);
      return false;
    }
    return !(attributes & ATTRIBUTES.transactional && abortedProducers.has(producerId));
  };
}

/** The empty record that takes the place of a batch. It has the last offset, so whoever handles it is past the batch. */
function standIn(batch: Buffer, offset: number, error: Error): BatchRecord {
  const firstOffset = readField(batch, 'baseOffset');
  const named = hasHeader(batch) ? readField(batch, 'recordCount') : 1;
  const offsets = offset - firstOffset + 1;
  const unreadable: UnreadableBatch = {
    code: error instanceof TooLarge ? 'too_large' : 'unreadable',
    // Reading past the end of a buffer throws a RangeError.
    reason: error.name === 'RangeError' ? 'its records are cut short or corrupt' : error.message,
    firstOffset,
    records: named > 0 ? Math.min(named, offsets) : offsets,
    size: batch.length,
  };
  const at = timeOf(hasHeader(batch) ? readField(batch, 'maxTimestamp') : 0);
  return { offset, at, key: null, value: Buffer.alloc(0), unreadable };
}

/** A lack of memory is no fault of a batch, which can be read another time. */
function isOutOfMemory({ message }: Error): boolean {
  return /allocation failed|failed to allocate|(insufficient|out of) memory/i.test(message);
}

async function readBatch(batch: Buffer, lastOffset: number, allowance: Allowance): Promise<BatchRecord[]> {
  try {
    checkIntact(batch);
    const stored = batch.subarray(HEADER_BYTES);
    const bytes = await inflate(readField(batch, 'attributes') & ATTRIBUTES.codec, stored);
    const { records, items } = readRecords(batch, bytes);
    allowance.bytes -= bytes.length - stored.length + items * ITEM_BYTES;
    return records;
  } catch (error) {
    if (isOutOfMemory(error as Error)) throw error;
    // Finding the fault may have taken a second, and a fetch of many such batches must not outlast the consumer's session.
    allowance.bytes = 0;
    return [standIn(batch, lastOffset, error as Error)];
  }
}

/**
 * Reads the batches that were fetched of one partition, as far as the allowance goes. A batch that cannot be read gives
 * one record with `unreadable` set. A batch with nothing to hand over stays in the list, so that the consumer moves past it.
 */
export async function readBatches(
  fetched: Buffer,
  aborted: AbortedTransaction[],
  allowance = newAllowance(),
): Promise<BatchMessage[]> {
  const [batches, isCommitted] = [split(fetched), committedTest(aborted)];
  const messages: BatchMessage[] = [];
  for (const [index, batch] of batches.entries()) {
    if (allowance.bytes <= 0) break;
    const last = lastOffsetOf(batch, batches[index + 1]);
    const records = isCommitted(batch, last) ? await readBatch(batch, last, allowance) : [];
    messages.push({ offset: String(last), records });
  }
  return messages;
}

/** The records of these batches from an offset on. The broker sends whole batches, so the first may start earlier. */
export function recordsOf(
  { topic, partition, offset: from }: Pick<IncomingRecord, 'topic' | 'partition' | 'offset'>,
  batches: BatchMessage[],
): IncomingRecord[] {
  return batches
    .flatMap(({ records }) => records)
    .filter(({ offset }) => offset >= from)
    .map(({ offset, at, key, value, headers, unreadable }) =>
      unreadable
        ? { topic, partition, offset, at, key, value, unreadable }
        : { topic, partition, offset, at, key, value, headers },
    );
}
