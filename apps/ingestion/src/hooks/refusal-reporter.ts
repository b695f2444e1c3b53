import { Bus } from '@hookyard/bus';
import { hookReceived, type Link, type Problem } from '@hookyard/contracts';
import { Injectable } from '@nestjs/common';

/** A flood of bad requests must not become a flood of records. A flow keeps only this many refusals anyway. */
const MAX_PER_WINDOW = 100;
const WINDOW_MS = 10_000;

/** Tells a flow what its link refused, so that a wrong secret does not go unseen. */
@Injectable()
export class RefusalReporter {
  private counts = new Map<string, number>();
  private windowEnd = 0;

  constructor(private readonly bus: Bus) {}

  async report(
    { id: flow }: Link,
    method: string,
    { status, code, message: detail }: Problem,
  ): Promise<void> {
    if (Date.now() > this.windowEnd)
      [this.counts, this.windowEnd] = [new Map<string, number>(), Date.now() + WINDOW_MS];
    const count = (this.counts.get(flow) ?? 0) + 1;
    this.counts.set(flow, count);
    if (count > MAX_PER_WINDOW) return;
    // The sender must get the refusal itself, even if Kafka is down and the report is lost.
    await this.bus
      .publish([hookReceived.encode({ outcome: 'refused', flow, method, status, code, detail })])
      .catch(() => undefined);
  }
}
