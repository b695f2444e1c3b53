import { Bus } from '@hookyard/bus';
import { type IncomingRecord, topics } from '@hookyard/contracts';
import { Consumes } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller } from '@nestjs/common';
import { writeLog } from './write-log.js';

@Controller()
export class LogConsumer {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly bus: Bus,
  ) {}

  // Under load the consumer waits longer between batches. A delivery is then more likely to be in the same batch as its
  // outcome, and its row is written once instead of twice.
  @Consumes('audit', { restMs: (records) => Math.min(25 + records * 2, 150), fetchBytes: 3 * 2 ** 20 })
  async handle(records: IncomingRecord[]): Promise<void> {
    for await (const part of this.bus.payloads.attach(records, topics.eventRendered))
      await writeLog(this.database, this.view, part);
  }
}
