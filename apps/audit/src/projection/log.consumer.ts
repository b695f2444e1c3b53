import type { IncomingRecord } from '@hookyard/contracts';
import { Consumes, RegistryView } from '@hookyard/service';
import { Database } from '@hookyard/store';
import { Controller } from '@nestjs/common';
import { writeLog } from './write-log.js';

@Controller()
export class LogConsumer {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
  ) {}

  @Consumes('audit', { restMs: 50 })
  handle(records: IncomingRecord[]): Promise<void> {
    return writeLog(this.database, this.view, records);
  }
}
