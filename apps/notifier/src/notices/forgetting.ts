import { Eraser, Expiry } from '@hookyard/platform';
import { Database, daysBefore, sweep } from '@hookyard/store';
import { type Erasure, markKeyOf, RegistryView } from '@hookyard/views';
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

/** Deletes the notices about an erased document or event, or a deleted account, sent or not. */
@Injectable()
export class NoticeEraser extends Eraser {
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- Nest reads what to inject from it.
  constructor(database: Database, view: RegistryView) {
    super(database, view);
  }

  protected purge({ account, of, at }: Erasure): AsyncGenerator<void> {
    const remove = (condition: string, ...values: unknown[]): AsyncGenerator<void> =>
      sweep(this.database, 'notifier.notices', condition, [account, ...values]);
    if (!of)
      return remove(
        `case when account = $2 then facts::json ->> 'account' else account end = $1`,
        ALL_ACCOUNTS,
      );
    const removeAbout = (condition: string, ...values: unknown[]): AsyncGenerator<void> =>
      remove(
        `case when account = $1 then mailbox = $2 and facts::json ->> 'at' <= $3 and ${condition} end`,
        of.mailbox,
        at,
        ...values,
      );
    if (of.event === undefined) return removeAbout(`facts::json ->> 'document' = $4`, of.document);
    if (of.source !== undefined) return removeAbout('id = $4', markKeyOf(account, of));
    return removeAbout(
      `facts::json #>> '{event,id}' = $4 and ($5::text is null or facts::json #>> '{event,type}' = $5)`,
      of.event,
      of.type ?? null,
    );
  }
}
