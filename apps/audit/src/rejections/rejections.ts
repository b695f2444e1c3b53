import { Bus } from '@hookyard/bus';
import {
  eventTopics,
  type OutgoingRecord,
  type Page,
  type Rejected,
  type Rejection,
  rejection,
  type RejectionQuery,
  type RejectionRetry,
  renderRequested,
  type RetryAccepted,
} from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { Database, type Listing, listPage, type Where } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { publishAll } from '../events/publish-all.js';
import type { RejectionRow } from '../projection/rows.js';

const RETRY_PAGE = 200;

const listing: Listing = {
  columns: 'facts, value',
  from: 'audit.rejections',
  order: [
    ['at', 'timestamptz'],
    ['position', 'bigint'],
    ['id', 'text'],
  ],
  direction: 'desc',
};

function matching(caller: Caller, filter: RejectionRetry): Where {
  return caller.where().always('not accepted').given('code = ?', filter.code).between('at', filter);
}

@Injectable()
export class Rejections {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  async list(caller: Caller, query: RejectionQuery): Promise<Page<Rejection>> {
    const { items, next } = await listPage<RejectionRow>(
      caller.reads(this.database),
      listing,
      matching(caller, query),
      query,
    );
    return {
      items: items.map(({ facts, value }) =>
        rejection.parse({ ...JSON.parse(facts), value: value.toString() }),
      ),
      next,
    };
  }

  async retry(caller: Caller, filter: RejectionRetry): Promise<RetryAccepted> {
    return { total: await publishAll(this.bus, this.retryRecords(caller, filter)) };
  }

  /** Oldest first, so that events which are accepted now keep their order. */
  private async *retryRecords(caller: Caller, filter: RejectionRetry): AsyncGenerator<OutgoingRecord> {
    const at = await caller
      .writes(this.database)
      .transaction((sql) => caller.once(sql, () => new Date().toISOString()));
    let cursor: string | undefined;
    do {
      const where = matching(caller, filter).given('at <= ?', at);
      const page = await listPage<RejectionRow>(
        caller.writes(this.database),
        { ...listing, direction: 'asc' },
        where,
        {
          limit: RETRY_PAGE,
          cursor,
        },
      );
      for (const { facts, value } of page.items) {
        const rejected = JSON.parse(facts) as Rejected;
        const whole = value.length === rejected.size;
        // A batch that could not be taken apart has no record to try.
        if (eventTopics.includes(rejected.topic) && rejected.records === undefined)
          yield renderRequested.encode({ do: 'retry', rejection: rejected, at }, whole ? value : null);
      }
      cursor = page.next ?? undefined;
    } while (cursor);
  }
}
