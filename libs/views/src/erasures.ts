import {
  type DeliveryFacts,
  type DeliveryRequest,
  documentKey,
  type ErasedEvents,
  eventMarkKey,
} from '@hookyard/contracts';

/** The erasure of all that an account has, or of what was accepted up to a time about one document or under one event id. */
export interface Erasure {
  /** This is unique to the erasure: erasing one document twice gives two ids. */
  id: string;
  account: string;
  /** When the broker appended the erasure's record. The times at which events were accepted come from the same clock. */
  at: string;
  of:
    | { mailbox: string; document: string; event?: undefined }
    | (ErasedEvents & { document?: undefined })
    | null;
}

/** An event. Without its `id`, `type` and `key`, only the erasures of its document and of its account can cover it. */
export interface Erasable {
  account: string;
  mailbox: string;
  document: string | null;
  id?: string;
  type?: string;
  key?: string;
  /** For a test, which belongs to no document, the document that it sent. */
  sampleDocument?: string;
  /** For a test, the logged event that it sent. */
  sampleEvent?: { id: string; key: string };
}

interface EventMark {
  at: string;
  type: string | undefined;
  /** The key of the one event that it covers, if it names a source. */
  key: string | undefined;
}

/** The key of the record that marks a document or events as erased. */
export function markKeyOf(account: string, of: NonNullable<Erasure['of']>): string {
  return of.event === undefined ? documentKey({ account, ...of }) : eventMarkKey(account, of);
}

/** The erasures that `registry.changed` holds. */
export class Erasures {
  readonly deletedAccounts = new Set<string>();
  private readonly byKey = new Map<string, Erasure>();
  /** The accounts that have erased a document. For any other account, `cover` need not hash the document's key. */
  private readonly accountsWithErasures = new Set<string>();
  /** By account, and then by mailbox and event id, so that looking at an event takes no hash. */
  private readonly eventMarks = new Map<string, Map<string, EventMark[]>>();
  private readonly listeners: ((erasure: Erasure) => void)[] = [];

  add(account: string, of: Erasure['of'], at: string): void {
    const key = of ? markKeyOf(account, of) : `account ${account}`;
    const erasure = { id: `${key} ${at}`, account, at, of };
    this.byKey.set(key, erasure);
    if (of?.event === undefined) {
      (of ? this.accountsWithErasures : this.deletedAccounts).add(account);
    } else {
      const marks = this.eventMarks.get(account) ?? new Map<string, EventMark[]>();
      const name = `${of.mailbox}\n${of.event}`;
      const mark = { at, type: of.type, key: of.source === undefined ? undefined : key };
      const others = marks.get(name)?.filter((other) => other.type !== mark.type || other.key !== mark.key);
      this.eventMarks.set(account, marks.set(name, [...(others ?? []), mark]));
    }
    for (const listener of this.listeners) listener(erasure);
  }

  /** Calls the listener for each known erasure now, and for each new one as it arrives. */
  follow(listener: (erasure: Erasure) => void): void {
    this.listeners.push(listener);
    for (const erasure of this.byKey.values()) listener(erasure);
  }

  /** Says whether an erasure covers an event, or a request to send one, that was accepted at the time `at`. */
  cover(erasable: Erasable, at: string): boolean {
    const { account, mailbox } = erasable;
    const document = erasable.sampleDocument ?? erasable.document;
    if (this.deletedAccounts.has(account) || this.coverById(erasable, at)) return true;
    if (document === null || !this.accountsWithErasures.has(account)) return false;
    return at <= (this.ofMark(documentKey({ account, mailbox, document }))?.at ?? '');
  }

  /** The same for a delivery, which is judged by when it was made. */
  coverRequest(
    request: Pick<DeliveryRequest, 'sampleDocument' | 'sampleEvent'> & {
      delivery: Omit<DeliveryFacts, 'format'>;
    },
  ): boolean {
    const { sampleDocument, sampleEvent } = request;
    const { account, mailbox, document, event: id, eventType: type, eventKey: key } = request.delivery;
    const erasable = { account, mailbox, document, id, type, key, sampleDocument, sampleEvent };
    return this.cover(erasable, request.delivery.createdAt);
  }

  /** Whether an event's own id or its document was erased at any time, even before the event came. */
  everCovered(erasable: Erasable): boolean {
    return this.cover(erasable, new Date(0).toISOString());
  }

  hasErasedEvents(account: string): boolean {
    return this.eventMarks.has(account);
  }

  /** The latest erasure whose mark has this key. */
  ofMark(key: string): Erasure | undefined {
    return this.byKey.get(key);
  }

  ofAccount(account: string): Erasure | undefined {
    return this.byKey.get(`account ${account}`);
  }

  private coverById(erasable: Erasable, at: string): boolean {
    const marks = this.eventMarks.get(erasable.account);
    if (!marks) return false;
    const { mailbox, type, sampleEvent } = erasable;
    const isMarked = ({ id, key }: Pick<Erasable, 'id' | 'key'>): boolean =>
      id !== undefined &&
      (marks.get(`${mailbox}\n${id}`) ?? []).some(
        (mark) => at <= mark.at && (mark.type ?? type) === type && (mark.key ?? key) === key,
      );
    return isMarked(erasable) || (sampleEvent !== undefined && isMarked(sampleEvent));
  }
}
