import type { IncomingRecord, Topic } from '@hookyard/contracts';

/** About what a record's object and its buffers take on the heap. */
const RECORD_BYTES = 300;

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
    this.count(record.value.length + RECORD_BYTES);
  }

  /** Takes records until either limit is reached, and at least one. It also says how many bytes they were. */
  take(mostRecords: number, mostBytes: number): { records: IncomingRecord[]; bytes: number } {
    let [count, bytes] = [0, 0];
    for (const { value } of this.waiting) {
      bytes += value.length + RECORD_BYTES;
      if (++count >= mostRecords || bytes >= mostBytes) break;
    }
    this.takenFrom = this.waiting[0]?.offset;
    this.count(-bytes);
    return { records: this.waiting.splice(0, count), bytes };
  }

  handled(): void {
    this.takenFrom = undefined;
  }

  private count(bytes: number): void {
    this.bytes += bytes;
    this.total.bytes += bytes;
  }
}
