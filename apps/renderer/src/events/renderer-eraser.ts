import { DEFAULT_MAILBOX, eventTopics } from '@hookyard/contracts';
import { Eraser } from '@hookyard/platform';
import { Database, drain } from '@hookyard/store';
import { type Erasure, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { eraseJobs } from '../waiting/erase-jobs.js';
import { mailboxTopicKey } from './claims.js';

/**
 * Removes the set-aside work of what was erased, and a deleted account's claims and usage. An erased document or event keeps
 * its claims, so that a repeat of it is still ignored.
 */
@Injectable()
export class RendererEraser extends Eraser {
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- Nest reads what to inject from it.
  constructor(database: Database, view: RegistryView) {
    super(database, view);
  }

  protected async *purge(erasure: Erasure): AsyncGenerator<void> {
    const { account, of } = erasure;
    yield* eraseJobs(this.database, erasure, this.view.erasures);
    if (of) return;
    yield* drain(this.database, 'renderer.usage', 'account = $1', [account]);
    await this.view.sync();
    const mailboxes = [...this.view.latest.values()]
      .filter((change) => change.kind === 'mailbox' && change.account === account)
      .map(({ id }) => id);
    // The default mailbox has no record until it is changed.
    const mailboxTopics = [DEFAULT_MAILBOX, ...mailboxes].flatMap((mailbox) =>
      eventTopics.map((topic) => mailboxTopicKey({ account, mailbox }, topic)),
    );
    yield* drain(this.database, 'renderer.claims', 'channel = any ($1)', [mailboxTopics]);
  }
}
