import { Eraser } from '@hookyard/platform';
import { Database, forgetHistories } from '@hookyard/store';
import { type Erasure, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { SCHEMA } from './stores.js';

/** Removes a deleted account's past events again after a restored backup has brought them back. */
@Injectable()
export class HistoryEraser extends Eraser {
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- Nest reads what to inject from it.
  constructor(database: Database, view: RegistryView) {
    super(database, view);
  }

  protected async *purge({ account, of }: Erasure): AsyncGenerator<void> {
    if (!of) yield* forgetHistories(this.database, SCHEMA, account);
  }
}
