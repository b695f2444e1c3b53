import { Bus } from '@hookyard/bus';
import { documentKey, registryChanged } from '@hookyard/contracts';
import { type Caller, Eraser, type Erasure, RegistryView } from '@hookyard/service';
import { Database, drain } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { findDocument } from '../documents/documents.js';
import { inTurn } from '../projection/write-log.js';
import { removeEvents } from './remove-events.js';

const KEYS_AT_ONCE = 200;

/** A delivery or an entry can be in the log before its event is, so each table is asked for its own keys. */
const OF_ACCOUNT = ['events', 'deliveries', 'entries'].map(
  (table) =>
    `select ${table === 'events' ? 'key' : 'event_key as key'} from audit.${table} where account = $1`,
);

const ABOUT = '(account, mailbox, document) = ($1, $2, $3)';
const EVENT_IS_MISSING = 'not exists (select from audit.events e where e.key = event_key)';
/** The log has no index for rows that are ahead of their event, and those are recent. */
const AHEAD = (time: string): string =>
  `${ABOUT} and ${time} between $4::timestamptz - interval '1 hour' and $4 and ${EVENT_IS_MISSING}`;
const OF_DOCUMENT = [
  `select key from audit.events where ${ABOUT} and accepted_at <= $4`,
  `select event_key as key from audit.deliveries where ${AHEAD('created_at')}`,
  `select event_key as key from audit.entries where ${AHEAD('at')}`,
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

  /** Marks the document for every service, and answers once the log no longer has it. */
  async eraseDocument(caller: Caller, mailbox: string, document: string): Promise<void> {
    const { account } = await findDocument(this.database, caller, mailbox, document);
    const id = documentKey({ account, mailbox, document });
    await this.bus.publish([
      registryChanged.encode({ kind: 'erasure', account, id, version: 0, state: { mailbox, document } }),
    ]);
    await this.view.sync();
    const erasure = this.view.erasures.ofDocument(id);
    for (const steps = erasure && this.purge(erasure); steps && !(await steps.next()).done;);
  }

  protected async *purge({ account, of, at }: Erasure): AsyncGenerator<void> {
    const parameters = of ? [account, of.mailbox, of.document, at] : [account];
    for (const select of of ? OF_DOCUMENT : OF_ACCOUNT)
      while (await this.removeSome(select, parameters)) yield;
    const { database } = this;
    if (of) {
      yield* drain(database, 'audit.rejections', 'about = $1 and at <= $2', [
        documentKey({ account, ...of }),
        at,
      ]);
    } else {
      for (const table of ['audit.rejections', 'audit.replays'])
        yield* drain(database, table, 'account = $1', [account]);
    }
  }

  private removeSome(select: string, parameters: unknown[]): Promise<boolean> {
    return inTurn(this.database, async (sql) => {
      const found = await sql.query<{ key: string }>(`${select} limit ${KEYS_AT_ONCE}`, parameters);
      await removeEvents(
        sql,
        found.map(({ key }) => key),
      );
      return found.length > 0;
    });
  }
}
