import type { Page, Rejected, Rejection, RejectionQuery } from '@hookyard/contracts';
import type { Caller } from '@hookyard/service';
import { Database, type Listing, listPage, Where } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import type { RejectionRow } from '../projection/rows.js';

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

@Injectable()
export class Rejections {
  constructor(private readonly database: Database) {}

  async list(caller: Caller, query: RejectionQuery): Promise<Page<Rejection>> {
    const where = new Where()
      .given('account = ?', caller.scope)
      .given('code = ?', query.code)
      .between('at', query);
    const { items, next } = await listPage<RejectionRow>(this.database, listing, where, query);
    return {
      items: items.map(({ facts, value }) => ({
        ...(JSON.parse(facts) as Rejected),
        value: value.toString(),
      })),
      next,
    };
  }
}
