import { derive, type Health } from '@hookyard/contracts';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { Scheduler } from '../lanes/scheduler.js';
import { failingWebhooks } from './failing-webhooks.js';
import { type HealthSample, type WebhookHealth, nextHealth } from './next-health.js';

function changeOf({ delivery, step, at, detail }: HealthSample, failing: boolean): Health {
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

/** Follows each webhook's successes and failures, to say once when it starts failing and once when it recovers. */
@Injectable()
export class HealthTracker {
  private known = new Map<string, WebhookHealth>();

  constructor(
    private readonly database: Database,
    scheduler: Scheduler,
  ) {
    scheduler.on('revoked', () => (this.known = new Map()));
  }

  /**
   * Returns the changes of health that these samples cause. A call that throws has counted none, so it can be
   * repeated.
   */
  async changesFrom(samples: HealthSample[]): Promise<Health[]> {
    const { known } = this;
    const unknown = [...new Set(samples.map(({ delivery }) => delivery.webhook))].filter(
      (webhook) => !known.has(webhook),
    );
    if (unknown.length > 0) {
      const failing = await this.database.withRepository(failingWebhooks, (rows) =>
        rows.findBy({ webhook: Any(unknown) }),
      );
      for (const webhook of unknown) known.set(webhook, { failing: false, failuresInARow: 0 });
      for (const { webhook } of failing) known.set(webhook, { failing: true, failuresInARow: 0 });
    }
    return samples.flatMap((sample) => {
      const before = known.get(sample.delivery.webhook) as WebhookHealth;
      const after = nextHealth(before, sample);
      known.set(sample.delivery.webhook, after);
      return after.failing === before.failing ? [] : [changeOf(sample, after.failing)];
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
