import { type Attempted, derive, type Health } from '@hookyard/contracts';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { Lanes } from '../lanes/lanes.js';
import { failingWebhooks } from './failing-webhooks.js';
import { type EndpointHealth, nextHealth } from './next-health.js';

function changeOf({ delivery, step, at, detail }: Attempted, failing: boolean): Health {
  const { account, webhook, label } = delivery;
  const id = derive(delivery.id, delivery.round, step);
  return {
    id,
    account,
    webhook,
    label,
    status: failing ? 'failing' : 'recovered',
    at,
    detail: detail ?? 'A delivery succeeded.',
  };
}

/** Follows each webhook's attempts, to say once when it starts failing and once when it recovers. */
@Injectable()
export class HealthTracker {
  private known = new Map<string, EndpointHealth>();

  constructor(
    private readonly database: Database,
    lanes: Lanes,
  ) {
    lanes.on('revoked', () => (this.known = new Map()));
  }

  /**
   * Returns the changes of health that these attempts cause. A call that throws has counted none, so it can be
   * repeated.
   */
  async changesFrom(attempts: Attempted[]): Promise<Health[]> {
    const { known } = this;
    const unknown = [...new Set(attempts.map(({ delivery }) => delivery.webhook))].filter(
      (webhook) => !known.has(webhook),
    );
    if (unknown.length > 0) {
      const failing = await this.database.withRepository(failingWebhooks, (rows) =>
        rows.findBy({ webhook: Any(unknown) }),
      );
      for (const webhook of unknown) known.set(webhook, { failing: false, failuresInARow: 0 });
      for (const { webhook } of failing) known.set(webhook, { failing: true, failuresInARow: 0 });
    }
    return attempts.flatMap((attempt) => {
      const before = known.get(attempt.delivery.webhook) as EndpointHealth;
      const after = nextHealth(before, attempt);
      known.set(attempt.delivery.webhook, after);
      return after.failing === before.failing ? [] : [changeOf(attempt, after.failing)];
    });
  }

  async store(changes: Health[]): Promise<void> {
    if (changes.length === 0) return;
    const latest = [...new Map(changes.map((change) => [change.webhook, change])).values()];
    const failing = latest.filter(({ status }) => status === 'failing');
    const recovered = latest.filter(({ status }) => status === 'recovered');
    await this.database.withRepository(failingWebhooks, async (rows) => {
      await rows.delete({ webhook: Any(recovered.map(({ webhook }) => webhook)) });
      await rows.upsert(
        failing.map(({ webhook, at }) => ({ webhook, since: at })),
        ['webhook'],
      );
    });
  }
}
