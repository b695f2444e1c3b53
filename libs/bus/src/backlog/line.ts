import type { IncomingRecord, Topic } from '@hookyard/contracts';

/** About what a record's object and its buffers take on the heap. */
const RECORD_BYTES = 300;

/** A key or a header can be as large as a value. */
function sizeOf({ key, value, headers }: IncomingRecord): number {
  let size = RECORD_BYTES + (key?.length ?? 0) + value.length;
  for (const name in headers) size += name.length + (headers[name]?.length ?? 0);
  return size;
}

export interface Partition {
  topic: Topic;
  partition: number;
  /** The offset of the first record that has not been read. */
  next: number;
}

/** One account's records of one partition that are not yet handled. */
export class Line {
  /** The memory that the waiting records take. */
  bytes = 0;
  /** From this offset on, the account's records were read and not kept. */
  leftFrom: number | undefined;
  private readonly waiting: IncomingRecord[] = [];
  private takenFrom: number | undefined;

  constructor(
    readonly account: string,
    readonly partition: Partition,
    /** The sum of all lines' `bytes`, which each keeps up to date. */
    private readonly total: { bytes: number },
  ) {}

  get firstUnhandled(): number | undefined {
    return this.takenFrom ?? this.waiting[0]?.offset ?? this.leftFrom;
  }

  push(record: IncomingRecord): void {
    this.waiting.push(record);
    this.count(sizeOf(record));
  }

  /** Takes records until either limit is reached, and at least one. It also says how many bytes they were. */
  take(mostRecords: number, mostBytes: number): { records: IncomingRecord[]; bytes: number } {
    let [count, bytes] = [0, 0];
    for (const record of this.waiting) {
      bytes += sizeOf(record);
      if (++count >= mostRecords || bytes >= mostBytes) break;
    }
    this.takenFrom = this.waiting[0]?.offset;
    this.count(-bytes);
    return { records: this.waiting.splice(0, count), bytes };
  }

  /** Puts the last record that was taken back at the front. */
  putBack(record: IncomingRecord): void {
    this.waiting.unshift(record);
    this.count(sizeOf(record));
  }

  handled(): void {
    this.takenFrom = undefined;
  }

  private count(bytes: number): void {
    this.bytes += bytes;
    this.total.bytes += bytes;
  }
}
