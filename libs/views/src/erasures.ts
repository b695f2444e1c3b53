import { type DeliveryRequest, documentKey } from '@hookyard/contracts';

/** The erasure of all that an account has, or of what was accepted about one document up to a time. */
export interface Erasure {
  /** This is unique to the erasure: erasing one document twice gives two ids. */
  id: string;
  account: string;
  /** When the broker appended the erasure's record. The times at which events were accepted come from the same clock. */
  at: string;
  of: { mailbox: string; document: string } | null;
}

export interface Erasable {
  account: string;
  mailbox: string;
  document: string | null;
  /** For a test, which belongs to no document, the document that it sent. */
  sampleDocument?: string;
}

/** The erasures that `registry.changed` holds. */
export class Erasures {
  readonly deletedAccounts = new Set<string>();
  private readonly byKey = new Map<string, Erasure>();
  /** The accounts that have erased a document. For any other account, `cover` need not hash the document's key. */
  private readonly accountsWithErasures = new Set<string>();
  private readonly listeners: ((erasure: Erasure) => void)[] = [];

  add(account: string, of: Erasure['of'], at: string): void {
    const key = of ? documentKey({ account, ...of }) : `account ${account}`;
    const erasure = { id: `${key} ${at}`, account, at, of };
    this.byKey.set(key, erasure);
    (of ? this.accountsWithErasures : this.deletedAccounts).add(account);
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
    if (this.deletedAccounts.has(account)) return true;
    if (document === null || !this.accountsWithErasures.has(account)) return false;
    return at <= (this.ofDocument(documentKey({ account, mailbox, document }))?.at ?? '');
  }

  /** The same for a queued delivery. */
  coverRequest({ delivery, sampleDocument }: Pick<DeliveryRequest, 'delivery' | 'sampleDocument'>): boolean {
    const { account, mailbox, document, createdAt } = delivery;
    return this.cover({ account, mailbox, document, sampleDocument }, createdAt);
  }

  ofDocument(key: string): Erasure | undefined {
    return this.byKey.get(key);
  }

  ofAccount(account: string): Erasure | undefined {
    return this.byKey.get(`account ${account}`);
  }
}
