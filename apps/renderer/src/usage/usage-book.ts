import { Bus } from '@hookyard/bus';
import {
  type Page,
  registryChanged,
  type Usage,
  type UsageCounts,
  type UsageQuery,
  utcDayOf,
} from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { Database, type Listing, listPage, Rowset, type Sql } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';

type Row = Usage & { process: string };

const rows = new Rowset<Row>({
  day: 'text',
  account: 'text',
  process: 'text',
  events: 'bigint',
  hooks: 'bigint',
  bytes: 'bigint',
  deliveries: 'bigint',
  busyMs: 'bigint',
});

const COUNTS = ['events', 'hooks', 'bytes', 'deliveries', 'busy_ms'];
const sumOf = (table: string): string => COUNTS.map((column) => `${table}.${column}`).join(' + ');

const listing: Listing = {
  columns: '*',
  from: `(select day, account, ${COUNTS.map((column) => `sum(${column})::bigint as ${column}`).join(', ')}
    from renderer.usage group by day, account) usage`,
  order: [
    ['day', 'text'],
    ['account', 'text'],
  ],
  direction: 'desc',
};

/** Each process reports its own totals for the day, which only rise. So a report that comes twice or late changes nothing. */
export async function storeUsage(sql: Sql, view: RegistryView, reports: UsageCounts[]): Promise<string[]> {
  const latest = new Map<string, Row>();
  for (const { process, day, accounts } of reports)
    for (const counts of accounts.filter(({ account }) => view.hasAccount(account)))
      latest.set(`${day} ${counts.account} ${process}`, { ...counts, process, day });
  const sorted = [...latest.keys()].sort().map((key) => latest.get(key) as Row);
  await rows.upsert(sql, 'renderer.usage', sorted, {
    key: 'day, account, process',
    when: `${sumOf('excluded')} > ${sumOf('stored')}`,
  });
  return sorted.map(({ account }) => account);
}

/** Adds up what the processes' meters report. */
@Injectable()
export class UsageBook {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
  ) {}

  async record(reports: UsageCounts[]): Promise<void> {
    const accounts = await storeUsage(this.database, this.view, reports);
    const limited = accounts.filter((account) => this.view.limitsOf(account).bytesPerDay !== null);
    if (limited.length > 0) await this.announce(limited);
  }

  list(caller: Caller, { from, to, ...page }: UsageQuery): Promise<Page<Usage>> {
    const where = caller
      .where()
      .given('day >= ?', from && utcDayOf(Date.parse(from)))
      .given('day <= ?', to && utcDayOf(Date.parse(to) - 1));
    return listPage(caller.reads(this.database), listing, where, page);
  }

  /** Ingestion has no database, so it learns from the registry's topic how much of a daily limit is used. */
  private async announce(accounts: string[]): Promise<void> {
    const day = utcDayOf(Date.now());
    const totals = await this.database.query<{ account: string; bytes: number }>(
      `select account, bytes from ${listing.from} where day = $1 and account = any ($2)`,
      [day, accounts],
    );
    await this.bus.publish(
      totals
        .filter(({ account, bytes }) => bytes > this.view.bytesUsed(account, day))
        .map(({ account, bytes }) =>
          registryChanged.encode({ kind: 'usage', account, id: account, version: 0, state: { day, bytes } }),
        ),
    );
  }
}
