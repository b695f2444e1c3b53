import { Bus } from '@hookyard/bus';
import { documentId, documentKey, mailboxId, Problem, registryChanged } from '@hookyard/contracts';
import { type Caller, Eraser } from '@hookyard/platform';
import { Database, drain, exhaust } from '@hookyard/store';
import { type Erasure, markKeyOf, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { isSameDocument } from '../documents/document-name.js';
import { accountsWithDocument } from '../documents/owners.js';
import { isRebuilding } from '../rebuild/is-rebuilding.js';
import { removeInBatches } from '../events/remove-events.js';
import { eraseSums } from '../stats/sum-keeper.js';
import { awaitWriters } from './write-barrier.js';

const KEYS_PER_QUERY = 200;

/** A delivery or an entry can be in the log before its event is, so each table is asked for its own keys. */
const KEYS_OF_ACCOUNT = ['events', 'deliveries', 'entries'].map(
  (table) =>
    `select ${table === 'events' ? 'key' : 'event_key as key'} from audit.${table} where account = $1`,
);

const IS_OF_DOCUMENT = '(account, mailbox, document) = ($1, $2, $3)';
const EVENT_IS_MISSING = 'not exists (select from audit.events e where e.key = event_key)';
const NEWEST_EVENT_TIME = `coalesce((select max(accepted_at) from audit.events where account = $1), '-infinity')`;
/**
 * No index finds a document's rows whose event has not been logged yet. Such rows are hardly older than the account's
 * newest logged event, so the index on time narrows the search.
 */
const isAheadOfItsEvent = (time: string): string =>
  `${IS_OF_DOCUMENT} and ${time} between least($4, ${NEWEST_EVENT_TIME}) - interval '1 minute' and $4 and ${EVENT_IS_MISSING}`;
const KEYS_OF_DOCUMENT = [
  `select key from audit.events where ${isSameDocument('document, mailbox, account', '$3, $2, $1')} and accepted_at <= $4`,
  `select key from audit.events where ${isSameDocument('sample_document, mailbox, account', '$3, $2, $1')} and accepted_at <= $4`,
  `select event_key as key from audit.deliveries where ${isAheadOfItsEvent('created_at')}`,
  `select event_key as key from audit.entries where ${isAheadOfItsEvent('at')}`,
];

@Injectable()
export class LogEraser extends Eraser {
  constructor(
    database: Database,
    view: RegistryView,
    private readonly bus: Bus,
  ) {
    super(database, view);
  }

  /**
   * Marks the document for every service, and answers once the log no longer has it. The mark is written even if the log
   * does not have the document, since an accepted event may still be on its way.
   */
  async eraseDocument(caller: Caller, mailbox: string, document: string): Promise<void> {
    const account = await this.ownerOf(caller, mailbox, document);
    const id = documentKey({ account, mailbox, document });
    if (!(await this.couldExist(id, mailbox, document))) throw Problem.notFound('document', document);
    await this.bus.publish([
      registryChanged.encode({ kind: 'erasure', account, id, version: 0, state: { mailbox, document } }),
    ]);
    await this.view.inForce();
    const erasure = this.view.erasures.ofDocument(id);
    if (erasure) await exhaust(this.purge(erasure));
  }

  protected async *purge({ account, of, at }: Erasure): AsyncGenerator<void> {
    const parameters = of ? [account, of.mailbox, of.document, at] : [account];
    const { database } = this;
    // A write that is under way may have begun before its writer knew of the erasure.
    await awaitWriters(database);
    for (const select of of ? KEYS_OF_DOCUMENT : KEYS_OF_ACCOUNT) {
      for (;;) {
        const found = await database.query<{ key: string }>(`${select} limit ${KEYS_PER_QUERY}`, parameters);
        if (found.length === 0) break;
        yield* removeInBatches(
          database,
          found.map(({ key }) => key),
        );
      }
    }
    if (of) {
      yield* drain(database, 'audit.rejections', 'about = $1 and at <= $2', [markKeyOf(account, of), at]);
    } else {
      for (const table of ['audit.rejections', 'audit.replays'])
        yield* drain(database, table, 'account = $1', [account]);
      yield* eraseSums(database, account);
    }
  }

  /** A caller that spans accounts need not name one if only one has the document or, failing that, its mailbox. */
  private async ownerOf(caller: Caller, mailbox: string, document: string): Promise<string> {
    if (caller.scope !== undefined) return caller.scope;
    await this.view.sync();
    // During a rebuild the log may lack one account's document and have another's of the same name.
    const logged = (await isRebuilding(this.database))
      ? []
      : await accountsWithDocument(this.database, caller, mailbox, document);
    const [only, other] = logged.length > 0 ? logged : this.accountsWith(mailbox);
    return only !== undefined && other === undefined ? only : caller.account;
  }

  private accountsWith(mailbox: string): string[] {
    return [...this.view.latest.values()].flatMap(({ kind, id, account, state }) =>
      kind === 'mailbox' && id === mailbox && state && account !== null && this.view.hasAccount(account)
        ? [account]
        : [],
    );
  }

  /** A mark is kept for good, so none is written for ids that no event can have, unless a rejected record named them. */
  private async couldExist(key: string, mailbox: string, document: string): Promise<boolean> {
    if (mailboxId.safeParse(mailbox).success && documentId.safeParse(document).success) return true;
    return (
      (await this.database.query('select from audit.rejections where about = $1 limit 1', [key])).length > 0
    );
  }
}
