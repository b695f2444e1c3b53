import { eventTopics } from '@hookyard/contracts';
import { Eraser } from '@hookyard/platform';
import { Database, drain } from '@hookyard/store';
import { type Erasure, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { channelOf } from './claims.js';

/** Removes a deleted account's event and document ids. An erased document keeps its own, so that a repeat stays one. */
@Injectable()
export class ClaimEraser extends Eraser {
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- Nest reads what to inject from it.
  constructor(database: Database, view: RegistryView) {
    super(database, view);
  }

  protected async *purge({ account, of }: Erasure): AsyncGenerator<void> {
    if (of) return;
    await this.view.sync();
    const channels = [...this.view.latest.values()]
      .filter((change) => change.kind === 'mailbox' && change.account === account)
      .flatMap(({ id: mailbox }) => eventTopics.map((topic) => channelOf({ account, mailbox }, topic)));
    yield* drain(this.database, 'renderer.claims', 'channel = any ($1)', [channels]);
  }
}
