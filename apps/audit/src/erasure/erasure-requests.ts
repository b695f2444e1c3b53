import { Bus } from '@hookyard/bus';
import {
  DEFAULT_MAILBOX,
  documentId,
  documentKey,
  eventId,
  eventMarkKey,
  mailboxId,
  Problem,
  registryChanged,
} from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { type Erasure, markKeyOf, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { accountsWithDocument } from '../documents/owners.js';
import { type EventName, eventsNamed, onlyEvent } from '../events/choose-event.js';
import { isRebuilding } from '../rebuild/is-rebuilding.js';
import { testsOf } from './erased-keys.js';
import { LogEraser } from './log-eraser.js';

/**
 * Marks a document or an event for every service, and answers once the log no longer has it. The mark is written even if
 * the log has nothing of that name, since an accepted event may still be on its way.
 */
@Injectable()
export class ErasureRequests {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly bus: Bus,
    private readonly eraser: LogEraser,
  ) {}

  async eraseDocument(caller: Caller, mailbox: string, document: string): Promise<void> {
    const account =
      caller.scope ??
      (await this.ownerOf(
        caller,
        mailbox,
        await accountsWithDocument(this.database, caller, mailbox, document),
      ));
    const isValid = mailboxId.safeParse(mailbox).success && documentId.safeParse(document).success;
    if (!isValid && !(await this.wasRejected('about', documentKey({ account, mailbox, document }))))
      throw Problem.notFound('document', document);
    await this.erase(account, { mailbox, document });
  }

  async eraseEvent(caller: Caller, name: EventName): Promise<void> {
    const { mailbox, id: event } = name;
    const logged = onlyEvent(await eventsNamed(this.database, caller, name));
    const account = caller.scope ?? (await this.ownerOf(caller, mailbox, logged ? [logged.account] : []));
    const isValid = mailboxId.safeParse(mailbox).success && eventId.safeParse(event).success;
    if (!isValid && !(await this.wasRejected('about_event', eventMarkKey(account, { mailbox, event }))))
      throw Problem.notFound('event', event);
    const source = logged?.hasTwinsWithSources ? '' : name.source;
    const type = source === undefined ? name.type : (name.type ?? logged?.type);
    if (source !== undefined && type === undefined)
      throw Problem.field('/type', 'The log has no such event from this source, so name its type too.');
    await this.erase(account, { mailbox, event, type, source });
  }

  private async erase(account: string, of: NonNullable<Erasure['of']>): Promise<void> {
    // The record of a test's attempt does not say what the test sent, so a rebuild knows it only by a mark of its own.
    const tests = await this.database.query<{ id: string }>(...testsOf(account, of));
    const marks = [of, ...tests.map(({ id }) => ({ mailbox: of.mailbox, event: id }))];
    await this.bus.publish(
      marks.map((state) =>
        registryChanged.encode({
          kind: 'erasure',
          account,
          id: markKeyOf(account, state),
          version: 0,
          state,
        }),
      ),
    );
    await this.view.inForce();
    const erasure = this.view.erasures.ofMark(markKeyOf(account, of));
    if (erasure) await this.eraser.purgeNow(erasure);
  }

  /** A caller that spans accounts need not name one if only one has the thing in the log or, failing that, has its mailbox. */
  private async ownerOf(caller: Caller, mailbox: string, logged: string[]): Promise<string> {
    await this.view.sync();
    // During a rebuild the log may lack what one account has, and have another's of the same name.
    const [only, other] =
      logged.length > 0 && !(await isRebuilding(this.database)) ? logged : this.accountsWith(mailbox);
    return only !== undefined && other === undefined ? only : caller.account;
  }

  private accountsWith(mailbox: string): string[] {
    return [...this.view.latest.values()].flatMap(({ kind, id, account, state }) => {
      if (mailbox === DEFAULT_MAILBOX) return kind === 'account' && state ? [id] : [];
      return kind === 'mailbox' &&
        id === mailbox &&
        state &&
        account !== null &&
        this.view.hasAccount(account)
        ? [account]
        : [];
    });
  }

  /** A mark is kept for good, so none is written for ids that no event can have, unless a rejected record named them. */
  private async wasRejected(column: 'about' | 'about_event', key: string): Promise<boolean> {
    const rows = await this.database.query(`select from audit.rejections where ${column} = $1 limit 1`, [
      key,
    ]);
    return rows.length > 0;
  }
}
