import { FairShare } from '@hookyard/turns';
import type { Connection } from './connection.js';
import { Pool } from './pool.js';

/** Runs work on a connection. The connection is closed if a statement takes longer than the timeout. */
export type Borrow = <Result>(
  timeoutMs: number,
  work: (connection: Connection) => Promise<Result>,
) => Promise<Result>;

/** Consumers and background work take connections outside the shares, and this many are always left for them. */
const RESERVED = 2;
const MOST_FOR_ONE = 3;
/** An account's reads leave one of its connections to its writes and its flows. */
const MOST_READS_FOR_ONE = 2;

class BorrowedPool extends Pool {
  constructor(private readonly borrow: Borrow) {
    super();
  }

  protected onConnection<Result>(
    timeoutMs: number,
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    return this.borrow(timeoutMs, work);
  }
}

/** Shares a pool's connections among accounts. Work that holds a shared connection must not ask for a second. */
export class Shares {
  private readonly all: FairShare;
  private readonly reads: FairShare;

  constructor(
    poolSize: number,
    private readonly borrow: Borrow,
    private readonly cancel: (backend: number) => Promise<unknown>,
  ) {
    this.all = new FairShare(poolSize - RESERVED, MOST_FOR_ONE);
    this.reads = new FairShare(poolSize - RESERVED - 1, MOST_READS_FOR_ONE);
  }

  of(account: string): Pool {
    return new BorrowedPool((timeoutMs, work) => this.all.use(account, () => this.borrow(timeoutMs, work)));
  }

  readsOf(account: string, signal: AbortSignal): Pool {
    return new BorrowedPool((timeoutMs, work) => {
      const read = (): ReturnType<typeof work> =>
        this.borrow(timeoutMs, (connection) => connection.until(signal, this.cancel, () => work(connection)));
      return this.reads.use(account, () => this.all.use(account, read, { signal }), { signal });
    });
  }
}
