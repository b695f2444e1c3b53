import { type IncomingRecord } from '@hookyard/contracts';
import { Consumes, Settings } from '@hookyard/platform';
import { Database, Rowset } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller, Inject } from '@nestjs/common';
import { Mailer } from '../mail/mailer.js';
import { mayRaiseNotice, type Notice, noticesOf } from './notice.js';
import { recipientsOf } from './recipients.js';

const rows = new Rowset<
  Pick<Notice, 'id' | 'account' | 'mailbox' | 'kind'> & { recipient: string; facts: string }
>({
  id: 'uuid',
  recipient: 'text',
  account: 'text',
  mailbox: 'text',
  kind: 'text',
  facts: 'text',
});

/** Stores a notice for each recipient. The mailer sends them later, so an SMTP outage does not block the consumer. */
@Controller()
export class NoticesConsumer {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly mailer: Mailer,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  @Consumes('notifier', {
    // A rest must stay well below the mailer's quiet time, or a burst would seem to have ended and make several digests.
    restMs: () => 200,
    fetchBytes: 3 * 2 ** 20,
    needs: 'HOOKYARD_SMTP_URL',
  })
  async handle(records: IncomingRecord[]): Promise<void> {
    const candidates = records.filter(mayRaiseNotice);
    if (candidates.length === 0) return;
    await this.view.sync();
    const addressed = candidates
      .flatMap((record) => noticesOf(record, this.view))
      .flatMap((notice) =>
        recipientsOf(notice, this.view, this.settings.HOOKYARD_OPERATOR_EMAILS).map((recipient) => ({
          id: notice.id,
          kind: notice.kind,
          facts: JSON.stringify(notice),
          ...recipient,
        })),
      );
    await rows.insert(this.database, 'notifier.notices', addressed);
    if (addressed.length > 0) this.mailer.wake();
  }
}
