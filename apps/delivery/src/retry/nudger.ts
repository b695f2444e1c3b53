import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Recovery } from '../health/recovery.js';
import type { Nudge } from '../lanes/breaker.js';
import { Scheduler } from '../lanes/scheduler.js';
import { Recorder } from '../outcomes/recorder.js';
import { HURRIED_AT_ONCE, nudgeRows } from './nudge-rows.js';

const IDLE_MS = 60_000;

/** Moves the rows that the scheduler wants early: probes, tests, and the retries of an endpoint that is back. */
@Injectable()
export class Nudger extends Worker {
  /** A lane has at most one nudge of each kind here, however long Postgres is away. */
  private readonly wanted = new Map<string, { webhook: string; nudge: Nudge }>();

  constructor(
    private readonly database: Database,
    private readonly scheduler: Scheduler,
    private readonly recorder: Recorder,
    private readonly recovery: Recovery,
  ) {
    super();
    scheduler.on('nudge', (webhook, nudge) => {
      this.wanted.set(`${nudge.do} ${webhook}`, { webhook, nudge });
      this.wake();
    });
    scheduler.on('revoked', () => this.wanted.clear());
  }

  protected async turn(): Promise<number> {
    const wanted = [...this.wanted];
    if (wanted.length === 0) return IDLE_MS;
    // A delivery that has just failed is not among the waiting retries until its outcome is stored.
    await this.recorder.idle();
    for (const [key, asked] of wanted) {
      const { webhook, nudge } = asked;
      const rows = await nudgeRows(this.database, webhook, nudge, Date.now(), Math.random());
      // A long backlog is hurried a page in each turn, so that the other lanes do not wait for all of it.
      if (rows < HURRIED_AT_ONCE && this.wanted.get(key) === asked) this.wanted.delete(key);
      if (rows === 0 && nudge.do === 'probe' && nudge.isUrgent) this.recovery.probe(webhook);
      this.scheduler.nudged(webhook, nudge, rows);
    }
    return 0;
  }
}
