import { Eraser, Expiry } from '@hookyard/platform';
import { Database, daysBefore, sweep } from '@hookyard/store';
import { type Erasure, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { ALL_ACCOUNTS } from './recipients.js';

/** Deletes sent notices once Kafka can no longer repeat the records that raised them. */
@Injectable()
export class NoticeExpiry extends Expiry {
  constructor(private readonly database: Database) {
    super();
  }

  protected expire(before: string): AsyncGenerator<void> {
    return sweep(this.database, 'notifier.notices', 'sent_at < $1', [daysBefore(before, 2)]);
  }
}

/** Deletes the notices about an erased document or a deleted account, sent or not. */
@Injectable()
export class NoticeEraser extends Eraser {
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- Nest reads what to inject from it.
  constructor(database: Database, view: RegistryView) {
    super(database, view);
  }

  protected purge({ account, of, at }: Erasure): AsyncGenerator<void> {
    const about = `mailbox = $2 and facts::json ->> 'document' = $3 and facts::json ->> 'at' <= $4`;
    return of
      ? sweep(this.database, 'notifier.notices', `case when account = $1 then ${about} end`, [
          account,
          of.mailbox,
          of.document,
          at,
        ])
      : sweep(
          this.database,
          'notifier.notices',
          `case when account = $2 then facts::json ->> 'account' else account end = $1`,
          [account, ALL_ACCOUNTS],
        );
  }
}
