import { type Attempted, derive, type Health } from '@hookyard/contracts';
import { Database, Rowset } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Lanes } from '../lanes/lanes.js';
import { type EndpointHealth, nextHealth } from './next-health.js';

const rows = new Rowset<Pick<Health, 'webhook' | 'status' | 'at'>>({
  webhook: 'text',
  status: 'text',
  at: 'timestamptz',
});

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
      const failing = await this.database.query<{ webhook: string }>(
        'select webhook from delivery.failing where webhook = any ($1)',
        [unknown],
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
    await this.database.query(
      `with latest as (select distinct on (webhook) * from ${rows.table} order by webhook, n desc),
       recovered as (delete from delivery.failing where webhook in (select webhook from latest where status = 'recovered'))
       insert into delivery.failing (webhook, since) select webhook, at from latest where status = 'failing'
       on conflict (webhook) do update set since = excluded.since`,
      rows.parameters(changes),
    );
  }
}
