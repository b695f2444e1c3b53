import { documentKey } from '@hookyard/contracts';

/** The erasure of all that an account has, or of what was accepted about one document up to a time. */
export interface Erasure {
  /** Differs for each erasure, also of one document. */
  id: string;
  account: string;
  /** When the broker appended its mark, by the clock that also says when events were accepted. */
  at: string;
  of: { mailbox: string; document: string } | null;
}

export interface Erasable {
  account: string;
  mailbox: string;
  document: string | null;
}

/** The marks on `registry.changed` that erase something. */
export class Erasures {
  readonly deletedAccounts = new Set<string>();
  private readonly byKey = new Map<string, Erasure>();
  /** Spares hashing the documents of all other accounts. */
  private readonly accountsWithMarks = new Set<string>();
  private readonly listeners: ((erasure: Erasure) => void)[] = [];

  add(account: string, of: Erasure['of'], at: string): void {
    const key = of ? documentKey({ account, ...of }) : `account ${account}`;
    const erasure = { id: `${key} ${at}`, account, at, of };
    this.byKey.set(key, erasure);
    (of ? this.accountsWithMarks : this.deletedAccounts).add(account);
    for (const listener of this.listeners) listener(erasure);
  }

  /** Calls the listener for each one that there is, and for each that comes. */
  follow(listener: (erasure: Erasure) => void): void {
    this.listeners.push(listener);
    for (const erasure of this.byKey.values()) listener(erasure);
  }

  /** Whether something that was accepted, or asked for, at this time is erased. */
  cover({ account, mailbox, document }: Erasable, at: string): boolean {
    if (this.deletedAccounts.has(account)) return true;
    if (document === null || !this.accountsWithMarks.has(account)) return false;
    return at <= (this.ofDocument(documentKey({ account, mailbox, document }))?.at ?? '');
  }

  ofDocument(key: string): Erasure | undefined {
    return this.byKey.get(key);
  }

  ofAccount(account: string): Erasure | undefined {
    return this.byKey.get(`account ${account}`);
  }
}
