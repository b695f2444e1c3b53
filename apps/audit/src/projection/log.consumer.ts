import type { IncomingRecord } from '@hookyard/contracts';
import { Consumes } from '@hookyard/service';
import { Database, lock } from '@hookyard/store';
import { Controller } from '@nestjs/common';
import { refreshDocuments } from '../documents/refresh-documents.js';
import { project, projectedTopics } from './project.js';
import { writeRows } from './write-rows.js';

@Controller()
export class LogConsumer {
  constructor(private readonly database: Database) {}

  @Consumes('audit', { topics: projectedTopics, restMs: 50 })
  async handle(records: IncomingRecord[]): Promise<void> {
    const rows = project(records);
    await this.database.transaction(async (sql) => {
      // A document's records lie on many partitions. Instances take turns, so each sees what the others wrote.
      await lock(sql, 'audit');
      await writeRows(sql, rows);
      await refreshDocuments(sql, [...rows.events, ...rows.deliveries]);
    });
  }
}
