import { type Bus, byPartition, partitionKey, type Span } from '@hookyard/bus';
import { consumerGroups } from '@hookyard/contracts';

const LOOK_EVERY_MS = 200;

/**
 * Tells when the log has every event that an account had handed in before the first look. The renderer must get past the
 * ends of its topics, and then the log past the ends of its own. Other accounts' backlogs do not count.
 */
export class LogBarrier {
  private readonly ahead: ('renderer' | 'audit')[] = ['renderer', 'audit'];
  private ends: Span[] | undefined;
  private lookedAt = 0;

  constructor(
    private readonly bus: Bus,
    private readonly account: string,
  ) {}

  async isPassed(): Promise<boolean> {
    if (this.ahead.length > 0 && Date.now() - this.lookedAt >= LOOK_EVERY_MS) await this.look();
    return this.ahead.length === 0;
  }

  private look(): Promise<void> {
    this.lookedAt = Date.now();
    return this.bus.administer(async ({ positions }) => {
      for (let [group] = this.ahead; group; [group] = this.ahead) {
        this.ends ??= await positions.spans(consumerGroups[group]);
        const commits = byPartition(await positions.commits(group, consumerGroups[group]));
        const isRead = (span: Span): boolean => {
          const { handledTo = span.from, behind = [] } = commits.get(partitionKey(span)) ?? {};
          return (behind.find(([account]) => account === this.account)?.[1] ?? handledTo) >= span.to;
        };
        if (!this.ends.every(isRead)) return;
        this.ends = undefined;
        this.ahead.shift();
      }
    });
  }
}
