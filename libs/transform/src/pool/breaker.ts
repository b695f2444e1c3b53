import type { Failure } from '../evaluation.js';

const MIB = 1024 * 1024;
const MINUTE_MS = 60_000;
const KILLS = 3;
/** The running time that an evaluation gets for free. Only time beyond it counts against the expression's budget. */
const FREE_MS = 10;
const FREE_MS_PER_MIB = 1000;
const BUDGET_IN_TIMEOUTS = 4;
const REFILL_PER_MS = 0.1;

export function deadlineMs(timeoutMs: number, inputBytes: number): number {
  return timeoutMs * (1 + inputBytes / MIB);
}

/**
 * The circuit breaker of one owner's expression. It opens when the expression is killed too often or uses up its budget
 * of running time.
 */
export class Breaker {
  private kills: number[] = [];
  private open: { until: number; failure: Failure } | undefined;
  private debt = { ms: 0, at: 0 };

  constructor(private readonly timeoutMs: number) {}

  ran(runningMs: number, inputBytes: number, now: number): void {
    const excess = runningMs - FREE_MS - (FREE_MS_PER_MIB * inputBytes) / MIB;
    this.debt = { ms: Math.max(0, this.debtMs(now) + excess), at: now };
  }

  killed({ error }: Failure, now: number): void {
    this.kills = [...this.kills.filter((at) => now - at < MINUTE_MS), now];
    if (this.kills.length < KILLS) return;
    const detail =
      'The transform was not run. It was stopped three times for taking too much time or memory, so it fails at once for a minute.';
    this.open = { until: now + MINUTE_MS, failure: { error, detail, barred: true } };
  }

  refusal(now: number): Failure | undefined {
    if (this.open && now < this.open.until) return { ...this.open.failure };
    if (this.debtMs(now) <= BUDGET_IN_TIMEOUTS * this.timeoutMs) return undefined;
    const detail =
      'The transform was not run. It has been slow on many events and has used up its budget of running time, which refills within seconds.';
    return { error: 'transform_timeout', detail, barred: true };
  }

  /** Whether this breaker remembers nothing that still counts, so that it can be dropped. */
  isClean(now: number): boolean {
    return this.debtMs(now) === 0 && this.kills.every((at) => now - at >= MINUTE_MS);
  }

  private debtMs(now: number): number {
    return Math.max(0, this.debt.ms - (now - this.debt.at) * REFILL_PER_MS);
  }
}
