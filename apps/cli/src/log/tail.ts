import { hash } from 'node:crypto';
import type { Query, Schemas } from '@hookyard/sdk';

type Entry = Schemas['StoryEntry'];
export type Filter = Query<'get', '/v1/log'>;

/** The entries from a time on, newest first. `wanted` is a hint of how many the caller will read. */
export type ReadLog = (since: string | undefined, wanted?: number) => AsyncIterable<Entry>;

const RECENT_MS = 10_000;
/** After a full read, the next one waits this many times as long as that read took. */
const FULL_READ_BACKOFF = 20;

/** An entry has no id, and its message can change later, so it is known by its other fields. Entries can share a key. */
function keyOf({ at, kind, account, mailbox, document, event, webhook, delivery }: Entry): string {
  return hash(
    'sha1',
    JSON.stringify([at, kind, account, mailbox, document, event, webhook, delivery]),
    'base64',
  );
}

/**
 * Returns each entry of the log once. An entry carries the time when it happened, but may reach the log much later. So
 * each poll reads the last few seconds again, and an occasional full read covers everything since the first entry.
 */
export class Tail {
  /** For each key, the digests of the messages that have been returned. */
  private readonly seen = new Map<string, string[]>();
  /** The time of the oldest entry that `start` returned, if its limit left older ones out. */
  private startedFrom: string | undefined;
  private newest = '';
  private nextFullReadAt = 0;

  constructor(
    private readonly read: ReadLog,
    private readonly now = Date.now,
  ) {}

  /** The latest entries, oldest first. */
  async start(count: number): Promise<Entry[]> {
    const entries: Entry[] = [];
    for await (const entry of this.read(undefined, count + 1)) {
      // Every later read includes the whole first millisecond, so all of its entries must be remembered as seen.
      if (this.startedFrom !== undefined && entry.at < this.startedFrom) break;
      if (entries.push(entry) === count) this.startedFrom = entry.at;
    }
    return this.unseen(entries).slice(-count);
  }

  /** The entries that have arrived since the last call, oldest first. */
  async next(): Promise<Entry[]> {
    const started = this.now();
    const isFullRead = started >= this.nextFullReadAt || this.newest === '';
    const recent = isFullRead ? '' : new Date(Date.parse(this.newest) - RECENT_MS).toISOString();
    const entries: Entry[] = [];
    for await (const entry of this.read(recent > (this.startedFrom ?? '') ? recent : this.startedFrom))
      entries.push(entry);
    if (isFullRead) this.nextFullReadAt = this.now() + (this.now() - started) * FULL_READ_BACKOFF;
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
