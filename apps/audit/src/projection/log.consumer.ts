import type { IncomingRecord } from '@hookyard/contracts';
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
  ) {}

  // Under load the consumer waits longer between batches. A delivery is then more likely to be in the same batch as its
  // outcome, and its row is written once instead of twice.
  @Consumes('audit', { restMs: (records) => Math.min(25 + records * 2, 150), fetchBytes: 3 * 2 ** 20 })
  handle(records: IncomingRecord[]): Promise<void> {
    return writeLog(this.database, this.view, records);
  }
}
