import type { IncomingRecord, Topic } from '@hookyard/contracts';
import { Company } from '@hookyard/turns';
import type { Turns } from '../subscription.js';
import { partitionKey } from '../place/checkpoints.js';
import { Line, type Partition } from './line.js';
import { type Progress, progressOf } from './progress.js';

/** Lines that have fallen behind are each fetched a second time, so only this many may, apart from a postponed account's. */
const MAX_BEHIND = 24;
/**
 * Nothing more is read while all lines together hold this much. A line that falls behind keeps what it has, and one
 * compressed batch can have brought it hundreds of megabytes.
 */
const MAX_BYTES = 128 * 2 ** 20;
/** A shorter line is not worth fetching twice. */
const MIN_BEHIND_BYTES = 256 * 1024;
/** A turn is this much shorter while several accounts are active, since each of them waits for the others' turns. */
const SHARED_TURN = 0.2;
/** A batch takes no more accounts once it has this many turns' worth. */
const TURNS_PER_BATCH = 3;

const ONE_LINE: Turns = { accountOf: () => '', records: Infinity, bytes: Infinity };

/** A record is a slice of its fetch. One that is kept while the rest is dropped would keep all of that in memory. */
function copyOf(record: IncomingRecord): IncomingRecord {
  return { ...record, key: record.key && Buffer.from(record.key), value: Buffer.from(record.value) };
}

/**
 * The records that a consumer has read and not yet handled. It hands them out by account, a turn of each, so that one
 * account's burst does not stand before the others. Each account's records of a partition keep their order.
 *
 * When the records outgrow their room, the longest line falls behind: its later records are left in Kafka, and are
 * fetched again as the line gets short. The consumer can therefore read on, however long the burst is. This does no I/O.
 */
export class Backlog {
  private readonly partitions = new Map<string, Partition>();
  /** Each account's lines. The account whose last turn was longest ago comes first. */
  private readonly accounts = new Map<string, Map<Partition, Line>>();
  private readonly behind = new Set<Line>();
  /** The accounts that get no turn for now. */
  private readonly postponed = new Set<string>();
  private readonly total = { bytes: 0 };
  private readonly company = new Company();

  constructor(
    private readonly roomBytes: number,
    private readonly turns = ONE_LINE,
  ) {}

  /** Whether the consumer should read on. */
  get hasRoom(): boolean {
    return this.total.bytes < MAX_BYTES && this.fitsRoom;
  }

  /** Whether `take` would give any. */
  get hasRecords(): boolean {
    if (this.postponed.size === 0) return this.total.bytes > 0;
    return [...this.lines()].some(({ account, bytes }) => bytes > 0 && !this.postponed.has(account));
  }

  /** Adds a partition's next records. `next` is the offset that reading goes on from. */
  add(topic: Topic, partition: number, records: IncomingRecord[], next: number, now: number): void {
    const source = this.partitionOf(topic, partition);
    let line: Line | undefined;
    for (const record of records) {
      const account = this.turns.accountOf(record);
      if (line?.account !== account) line = this.lineOf(account, source);
      if (this.behind.has(line)) line.leftFrom ??= record.offset;
      else line.push(this.behind.size > 0 ? copyOf(record) : record);
      if (account !== '') this.company.note(account, now);
    }
    source.next = next;
    if (this.turns !== ONE_LINE) this.makeRoom();
  }

  /** Goes on where the partition's last consumer was. */
  resume(topic: Topic, partition: number, { handledTo, behind }: Progress): void {
    const source = this.partitionOf(topic, partition);
    source.next = handledTo;
    for (const [account, offset] of behind) {
      const line = this.lineOf(account, source);
      line.leftFrom = offset;
      this.behind.add(line);
    }
  }

  /** Takes the next batch, with the shortest turns first. `handled` must follow before the next. */
  take(now: number): IncomingRecord[] {
    const { records: most, bytes: mostBytes, weightOf } = this.turns;
    const share = this.company.isShared(now) ? SHARED_TURN : 1;
    const taken: IncomingRecord[][] = [];
    let turnsWorth = 0;
    for (const [account, lines] of [...this.accounts]) {
      if (this.postponed.has(account)) continue;
      const waiting = [...lines.values()].filter(({ bytes }) => bytes > 0).sort((a, b) => a.bytes - b.bytes);
      const weight = weightOf?.(account) ?? 1;
      let turn: IncomingRecord[] = [];
      let bytes = 0;
      for (const [index, line] of waiting.entries()) {
        const rest = waiting.length - index;
        const some = line.take(
          ((most * share) / weight - turn.length) / rest,
          (mostBytes * share - bytes) / rest,
        );
        [turn, bytes] = [turn.concat(some.records), bytes + some.bytes];
      }
      taken.push(turn);
      this.accounts.delete(account);
      this.accounts.set(account, lines);
      turnsWorth += Math.max((turn.length * weight) / most, bytes / mostBytes);
      if (turnsWorth >= TURNS_PER_BATCH) break;
    }
    return taken.sort((a, b) => a.length - b.length).flat();
  }

  /** Takes back an account's last records of the batch, before `handled`. It then gets no turn until `admit`. */
  postpone(account: string, records: IncomingRecord[]): void {
    this.postponed.add(account);
    for (const record of records.toReversed())
      this.lineOf(account, this.partitionOf(record.topic, record.partition)).putBack(record);
    this.makeRoom();
  }

  admit(account: string): void {
    this.postponed.delete(account);
  }

  handled(): void {
    for (const line of this.lines()) {
      line.handled();
      this.settle(line);
    }
  }

  /** The shortest of the lines that have records left in Kafka, if it is short enough to fetch some for. */
  lineToRefill(): Line | undefined {
    if (this.total.bytes >= MAX_BYTES) return undefined;
    const short = [...this.behind].filter(
      (line) => line.leftFrom !== undefined && line.bytes < this.turns.bytes / 2,
    );
    return short.sort((a, b) => a.bytes - b.bytes)[0];
  }

  /** Adds what was fetched from the line's `leftFrom` on, of any account. The fetch ended before the offset `next`. */
  refill(line: Line, records: IncomingRecord[], next: number): void {
    const end = line.partition.next;
    for (const record of records)
      if (record.offset < end && this.turns.accountOf(record) === line.account) line.push(copyOf(record));
    line.leftFrom = next < end ? next : undefined;
    this.settle(line);
  }

  /** How far each partition has been handled. */
  progress(): (Pick<Partition, 'topic' | 'partition'> & Progress)[] {
    const unhandled = new Map<Partition, [string, number][]>();
    for (const source of this.partitions.values()) unhandled.set(source, []);
    for (const { partition, account, firstUnhandled } of this.lines())
      if (firstUnhandled !== undefined) unhandled.get(partition)?.push([account, firstUnhandled]);
    return Array.from(unhandled, ([{ topic, partition, next }, firsts]) => ({
      topic,
      partition,
      ...progressOf(next, firsts),
    }));
  }

  /** Whether the lines that have not fallen behind fit their room. */
  private get fitsRoom(): boolean {
    let { bytes } = this.total;
    for (const line of this.behind) bytes -= line.bytes;
    return bytes < this.roomBytes;
  }

  private *lines(): Generator<Line> {
    for (const lines of this.accounts.values()) yield* lines.values();
  }

  private partitionOf(topic: Topic, partition: number): Partition {
    const key = partitionKey({ topic, partition });
    let source = this.partitions.get(key);
    if (!source) this.partitions.set(key, (source = { topic, partition, next: 0 }));
    return source;
  }

  private lineOf(account: string, partition: Partition): Line {
    let lines = this.accounts.get(account);
    if (!lines) this.accounts.set(account, (lines = new Map<Partition, Line>()));
    let line = lines.get(partition);
    if (!line) lines.set(partition, (line = new Line(account, partition, this.total)));
    return line;
  }

  private makeRoom(): void {
    // A postponed account's lines do not get shorter meanwhile, so they would keep the others' records from being read.
    while (!this.fitsRoom && (this.behind.size < MAX_BEHIND || this.postponed.size > 0)) {
      const [longest] = [...this.lines()]
        .filter(
          (line) =>
            !this.behind.has(line) && (this.behind.size < MAX_BEHIND || this.postponed.has(line.account)),
        )
        .sort((a, b) => b.bytes - a.bytes);
      if (!longest || longest.bytes < MIN_BEHIND_BYTES) return;
      this.behind.add(longest);
    }
  }

  private settle(line: Line): void {
    if (line.leftFrom === undefined && line.bytes < MIN_BEHIND_BYTES) this.behind.delete(line);
    if (line.firstUnhandled !== undefined) return;
    const lines = this.accounts.get(line.account);
    lines?.delete(line.partition);
    if (lines?.size === 0) this.accounts.delete(line.account);
  }
}
