import { hash } from 'node:crypto';
import type { Query, Schemas } from '@hookyard/sdk';

type Entry = Schemas['StoryEntry'];
export type Filter = Query<'get', '/v1/log'>;

/** The entries from a time on, newest first. `wanted` says about how many will be taken. */
export type ReadLog = (since: string | undefined, wanted?: number) => AsyncIterable<Entry>;

const RECENT_MS = 10_000;
/** A whole reading is followed by a rest of this many times its length. */
const REST = 20;

/** An entry has no id, and its message changes as the log learns more. A few entries can share all of this. */
function keyOf({ at, kind, account, mailbox, document, event, webhook, delivery }: Entry): string {
  return hash(
    'sha1',
    JSON.stringify([at, kind, account, mailbox, document, event, webhook, delivery]),
    'base64',
  );
}

/**
 * Gives each entry of the log once. An entry has the time when it happened, and may reach the log any time later. So
 * each look reads the last few seconds again, and now and then everything since the first entry that was given.
 */
export class Tail {
  /** By key, the digests of the messages that were given. */
  private readonly seen = new Map<string, string[]>();
  private floor: string | undefined;
  private newest = '';
  private nextWholeReading = 0;

  constructor(
    private readonly read: ReadLog,
    private readonly now = Date.now,
  ) {}

  /** The latest entries, oldest first. */
  async start(count: number): Promise<Entry[]> {
    const entries: Entry[] = [];
    for await (const entry of this.read(undefined, count + 1)) {
      // Those that share the floor's millisecond are in every later reading, so they must be known.
      if (this.floor !== undefined && entry.at < this.floor) break;
      if (entries.push(entry) === count) this.floor = entry.at;
    }
    return this.unseen(entries).slice(-count);
  }

  /** What has come since, oldest first. */
  async next(): Promise<Entry[]> {
    const started = this.now();
    const isWhole = started >= this.nextWholeReading || this.newest === '';
    const recent = isWhole ? '' : new Date(Date.parse(this.newest) - RECENT_MS).toISOString();
    const entries: Entry[] = [];
    for await (const entry of this.read(recent > (this.floor ?? '') ? recent : this.floor))
      entries.push(entry);
    if (isWhole) this.nextWholeReading = this.now() + (this.now() - started) * REST;
    return this.unseen(entries);
  }

  private unseen(newestFirst: Entry[]): Entry[] {
    const groups = new Map<string, Entry[]>();
    for (const entry of newestFirst.toReversed()) {
      const key = keyOf(entry);
      if (groups.get(key)?.push(entry) === undefined) groups.set(key, [entry]);
      if (entry.at > this.newest) this.newest = entry.at;
    }
    return [...groups].flatMap(([key, group]) => {
      const given = this.seen.get(key) ?? [];
      if (group.length <= given.length) return [];
      const digestOf = ({ message }: Entry): string => hash('sha1', message, 'base64');
      const others = group.filter((entry) => !given.includes(digestOf(entry)));
      const missing = group.length - given.length;
      const fresh = (others.length >= missing ? others : group).slice(-missing);
      this.seen.set(key, [...given, ...fresh.map(digestOf)]);
      return fresh;
    });
  }
}
