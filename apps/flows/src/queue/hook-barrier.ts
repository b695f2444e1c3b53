import { setTimeout as sleep } from 'node:timers/promises';
import { Bus } from '@hookyard/bus';
import { topics } from '@hookyard/contracts';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';

const MAX_WAIT_MS = 3000;

/** A link answers once Kafka has a hook, and Postgres gets it a moment later. Calls that read hooks wait here first. */
@Injectable()
export class HookBarrier {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  /** Waits, for a few seconds at most, until every hook that this flow's link has accepted so far is stored. */
  async waitUntilStored(flow: string): Promise<void> {
    const partition = (await this.bus.partitioner(topics.hookReceived))(flow);
    const end = await this.bus.endOffset(topics.hookReceived, partition);
    for (const deadline = Date.now() + MAX_WAIT_MS; Date.now() < deadline;) {
      const [row] = await this.database.query<{ position: number }>(
        'select position from flows.positions where partition = $1',
        [partition],
      );
      if ((row?.position ?? 0) >= end) return;
      await sleep(10);
    }
  }
}
