import { Problem, utcDayOf } from '@hookyard/contracts';
import { RateLimits } from '@hookyard/platform';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';

const DAY_MS = 86_400_000;

/** Holds accounts to their `limits`, for events over HTTP and for hooks together. */
@Injectable()
export class Allowances {
  /** Each account's bytes today: the total that the renderer last announced, or more if this process has admitted more. */
  private readonly bytesToday = new Map<string, number>();
  private today = { day: '', end: 0 };

  constructor(
    private readonly view: RegistryView,
    private readonly rates: RateLimits,
  ) {}

  /** Counts events or hooks, all or none, or throws a 429. */
  admit(account: string, count: number, bytes: number, now = Date.now()): void {
    if (now >= this.today.end) {
      this.today = { day: utcDayOf(now), end: now - (now % DAY_MS) + DAY_MS };
      this.bytesToday.clear();
    }
    const { eventsPerSecond, bytesPerDay } = this.view.limitsOf(account);
    const used = Math.max(this.bytesToday.get(account) ?? 0, this.view.bytesUsed(account, this.today.day));
    if (bytesPerDay !== null && used + bytes > bytesPerDay) {
      const detail = `The account may hand in ${bytesPerDay} bytes a day. It has used ${used}, and this has ${bytes}. The count starts again at midnight UTC.`;
      throw new Problem(429, 'quota_exceeded', detail).retryAfter(Math.ceil((this.today.end - now) / 1000));
    }
    if (eventsPerSecond !== null) this.rates.events.admit(account, count);
    this.bytesToday.set(account, used + bytes);
  }

  /** Gives back bytes that were admitted, and that Kafka did not take. */
  refund(account: string, bytes: number): void {
    this.bytesToday.set(account, Math.max((this.bytesToday.get(account) ?? 0) - bytes, 0));
  }
}
