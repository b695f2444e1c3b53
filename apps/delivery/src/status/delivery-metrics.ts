import { type DeliveryError, deliveryError } from '@hookyard/contracts';
import { Metrics } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import type { Job } from '../queue/job.js';
import { IS_CURRENT_NOTE } from './unrendered.js';

const STATE = `case when owner is not null then 'sending' when held then 'held' when tries > 0 then 'retrying' else 'pending' end`;

const BY_STATE = `
  select state, coalesce(count, 0) as count, coalesce(age, 0) as age
  from unnest('{sending,held,retrying,pending}'::text[]) as state left join (
    select ${STATE} as state, count(*), extract(epoch from now() - min(queued_at))::float8 as age from delivery.queue group by 1
  ) counted using (state)`;

interface StateRow {
  state: string;
  count: number;
  age: number;
}

@Injectable()
export class DeliveryMetrics {
  private readonly count: (outcome: DeliveryError | 'succeeded') => void;
  private readonly duration: ReturnType<Metrics['seconds']>;
  private readonly latency: ReturnType<Metrics['seconds']>;
  /** The running query, which the two queue gauges share within one scrape. */
  private reading: Promise<StateRow[]> | undefined;

  constructor(metrics: Metrics, database: Database) {
    const outcomes = deliveryError.options.slice(0, deliveryError.options.indexOf('interrupted'));
    this.count = metrics.counterBy('attempts', 'HTTP attempts.', 'outcome', ['succeeded', ...outcomes]);
    this.duration = metrics.seconds('attempt_duration', 'How long endpoints take.');
    this.latency = metrics.seconds('delivery_latency', "From an event's acceptance to its first attempt.");
    const byState = (column: 'count' | 'age') => async () => {
      this.reading ??= database.query<StateRow>(BY_STATE).finally(() => (this.reading = undefined));
      return (await this.reading).map((row) => ({ labels: { state: row.state }, value: row[column] }));
    };
    metrics.gauge(
      'queue_deliveries',
      'Unfinished deliveries, of all instances.',
      ['state'],
      byState('count'),
    );
    metrics.gauge(
      'queue_age_seconds',
      'How long the oldest of them has been in the queue.',
      ['state'],
      byState('age'),
    );
    metrics.gauge(
      'queue_unrendered',
      'Events that are set aside, once for each webhook, of all instances.',
      [],
      () =>
        database.query(
          `select coalesce(sum(count), 0) as value from delivery.unrendered where ${IS_CURRENT_NOTE}`,
        ),
    );
    metrics.gauge('webhooks_failing', 'Webhooks that are failing, of all instances.', [], () =>
      database.query('select count(*) as value from delivery.failing'),
    );
  }

  noteAttempt(
    { delivery, attemptNumber }: Job,
    error: DeliveryError | null,
    startedAt: number,
    endedAt: number,
  ): void {
    this.count(error ?? 'succeeded');
    this.duration.observe((endedAt - startedAt) / 1000);
    if (attemptNumber === 1 && delivery.round === 0)
      this.latency.observe((startedAt - Date.parse(delivery.createdAt)) / 1000);
  }
}
