import { setTimeout as sleep } from 'node:timers/promises';
import { Bus } from '@hookyard/bus';
import { topics } from '@hookyard/contracts';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';

const LONGEST_WAIT_MS = 3000;

/** Closes the gap between a link's answer, which Kafka backs, and the hook's row in Postgres. */
@Injectable()
export class Arrivals {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  /** Waits, for a few seconds at most, until every hook that this flow's link has accepted so far is stored. */
  async stored(flow: string): Promise<void> {
    const partition = (await this.bus.partitioner(topics.hookReceived))(flow);
    const end = await this.bus.endOffset(topics.hookReceived, partition);
    for (const deadline = Date.now() + LONGEST_WAIT_MS; Date.now() < deadline;) {
      const [row] = await this.database.query<{ position: number }>(
        'select position from flows.positions where partition = $1',
        [partition],
      );
      if ((row?.position ?? 0) >= end) return;
      await sleep(10);
    }
  }
}
