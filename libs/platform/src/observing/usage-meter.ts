import type { Bus } from '@hookyard/bus';
import { type AccountCounts, newId, renderRequested, utcDayOf } from '@hookyard/contracts';
import { onComputed, RecentCost } from '@hookyard/turns';
import type { RegistryView } from '@hookyard/views';
import type { Metrics, Reading } from './metrics.js';

const REPORT_EVERY_MS = 1000;
const ACCOUNTS_PER_RECORD = 1000;
/** Every call computes a little. Time alone is worth a report only once it has added up to this much. */
const BUSY_STEP_MS = 250;
const DAY_MS = 86_400_000;
const BUSIEST = 10;

type Count = Exclude<keyof AccountCounts, 'account'>;

/** One day's totals, and those among them that have not been reported. */
interface Day {
  day: string;
  end: number;
  totals: Map<string, AccountCounts>;
  risen: Set<AccountCounts>;
}

/** Counts what each account uses of this process, and reports that to the renderer every second. A crash loses the rest. */
export class UsageMeter {
  private readonly process = newId('prc');
  /** Today comes first. Earlier days stay until they are reported. */
  private days: Day[] = [];
  private readonly recent = new RecentCost();
  private timer: NodeJS.Timeout | undefined;
  private readonly stopListening = onComputed((account, ms) => this.add(account, 'busyMs', ms));

  constructor(
    private readonly bus: Bus,
    private readonly view: RegistryView,
    metrics: Metrics,
  ) {
    const help = `The share of a core that a process has lately computed for an account, for the ${BUSIEST} busiest.`;
    metrics.gauge('account_busy_ratio', help, ['account'], () => Promise.resolve(this.busiest()));
  }

  add(account: string, count: Count, amount: number): void {
    if (amount === 0 || !this.view.hasAccount(account)) return;
    const { totals, risen } = this.today();
    let own = totals.get(account);
    if (!own)
      totals.set(account, (own = { account, events: 0, hooks: 0, bytes: 0, deliveries: 0, busyMs: 0 }));
    const before = own[count];
    own[count] += amount;
    if (count === 'busyMs') this.recent.add(account, amount);
    if (count === 'busyMs' && Math.floor(before / BUSY_STEP_MS) === Math.floor(own.busyMs / BUSY_STEP_MS))
      return;
    risen.add(own);
    this.reportSoon();
  }

  addIntake(account: string, kind: 'events' | 'hooks', count: number, bytes: number): void {
    this.add(account, kind, count);
    this.add(account, 'bytes', bytes);
  }

  async close(): Promise<void> {
    this.stopListening();
    clearTimeout(this.timer);
    await this.report();
  }

  private today(): Day {
    const [now, [latest]] = [Date.now(), this.days];
    if (latest && now < latest.end) return latest;
    const day: Day = {
      day: utcDayOf(now),
      end: now - (now % DAY_MS) + DAY_MS,
      totals: new Map(),
      risen: new Set(),
    };
    this.days = [day, ...this.days.filter(({ risen }) => risen.size > 0)];
    return day;
  }

  private reportSoon(): void {
    this.timer ??= setTimeout(() => void this.report(), REPORT_EVERY_MS).unref();
  }

  private async report(): Promise<void> {
    this.timer = undefined;
    for (const { day, risen } of this.days) {
      const own = [...risen];
      risen.clear();
      const records = [];
      for (let at = 0; at < own.length; at += ACCOUNTS_PER_RECORD) {
        const accounts = own
          .slice(at, at + ACCOUNTS_PER_RECORD)
          .map((each) => ({ ...each, busyMs: Math.round(each.busyMs) }));
        records.push(
          renderRequested.encode({ do: 'count', usage: { process: this.process, day, accounts } }),
        );
      }
      // The totals stay, so after an outage of Kafka they are only reported again.
      await this.bus.publish(records).catch(() => {
        for (const each of own) risen.add(each);
        this.reportSoon();
      });
    }
  }

  private busiest(): Reading<'account'>[] {
    return this.recent
      .shares()
      .sort((a, b) => b[1] - a[1])
      .slice(0, BUSIEST)
      .map(([account, value]) => ({ labels: { account }, value }));
  }
}
