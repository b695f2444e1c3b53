import { derive, type Health, labelOf, type WebhookState } from '@hookyard/contracts';
import { iso } from '../queue/job.js';
import { causeOf } from './cause.js';
import type { FailingWebhook } from './failing-webhooks.js';
import { disablesAt, HEALTHY, type HealthSample, nextHealth, type WebhookHealth } from './next-health.js';

/** An endpoint that has not failed within this time may be back, and is probed before its webhook is disabled. */
const LATELY_MS = 600_000;
const LAST_CHANCE_SLACK_MS = 30_000;

/** What the book must know of the webhooks and their lanes. */
export interface Surroundings {
  webhook(id: string): WebhookState | undefined;
  owns(id: string): boolean;
  downSince(id: string): number | null;
  hasRows(id: string): boolean;
  probe(id: string): void;
}

/** The records to publish, and then the webhooks whose rows are to be stored. */
export interface HealthUpdate {
  changes: Health[];
  touched: Set<string>;
  /** When time alone may next change the health of one of the webhooks that were looked at. */
  nextAt: number;
}

interface Page {
  health: WebhookHealth;
  cause: string | null;
  downSince: string | null;
  failedAt: number;
  /** Until when its disabling waits for the outcome of a last probe. */
  lastChanceEnds?: number;
  /** The `countsFrom` for which the webhook's disabling has been announced. */
  disabledFor?: string;
}

function changeOf(sample: HealthSample, failing: boolean): Health {
  const { delivery, step, at, detail } = sample;
  const { account, webhook, label } = delivery;
  const cause = causeOf(sample);
  return {
    id: derive(delivery.id, delivery.round, step),
    account,
    webhook,
    label,
    status: failing ? 'failing' : 'recovered',
    at,
    detail: detail ?? 'A delivery succeeded.',
    ...(cause !== null && cause !== detail && { cause }),
  };
}

function timesOf(
  { health, disabledFor, lastChanceEnds = 0 }: Page,
  webhook?: WebhookState,
): [recovery: number, end: number] {
  const { countsFrom, recoversAt } = health;
  return [
    recoversAt === null ? Infinity : Date.parse(recoversAt),
    !webhook || disabledFor === countsFrom
      ? Infinity
      : Math.max(disablesAt(countsFrom, webhook), lastChanceEnds),
  ];
}

/** The health of this process's webhooks. It does no I/O, and is told the time. */
export class HealthBook {
  private readonly pages = new Map<string, Page>();
  /** The webhooks whose health may change by the passing of time alone. */
  private readonly watched = new Map<string, Page>();

  constructor(private readonly around: Surroundings) {}

  has(webhook: string): boolean {
    return this.pages.has(webhook);
  }

  /** Starts a webhook's page from its stored row, or as healthy. A page that is open already is newer, and stays. */
  open(webhook: string, row?: FailingWebhook): void {
    if (this.has(webhook)) return;
    const { since = null, countsFrom = null, recoversAt = null, cause = null } = row ?? {};
    const page = { health: HEALTHY, cause, downSince: row?.downSince ?? null, failedAt: -Infinity };
    this.pages.set(webhook, page);
    this.write(webhook, page, { ...HEALTHY, since, countsFrom, recoversAt });
  }

  /** The row that stands for the webhook now, or null if it needs none. */
  rowOf(webhook: string): FailingWebhook | null {
    const { health, cause, downSince } = this.pages.get(webhook) as Page;
    const { since, countsFrom, recoversAt } = health;
    return since === null ? null : { webhook, since, cause, countsFrom, recoversAt, downSince };
  }

  /** Counts samples. Each of their webhooks must have a page. */
  take(samples: HealthSample[]): HealthUpdate {
    const update: HealthUpdate = { changes: [], touched: new Set(), nextAt: Infinity };
    for (const sample of samples) {
      const { webhook } = sample.delivery;
      const page = this.pages.get(webhook) as Page;
      const before = page.health;
      const state = this.around.webhook(webhook);
      const after = nextHealth(before, sample, state ?? {});
      if (after === before) continue;
      if (sample.error !== null) [page.cause, page.failedAt] = [causeOf(sample), Date.parse(sample.at)];
      page.lastChanceEnds = undefined;
      page.downSince = this.downSinceOf(webhook, page, sample);
      this.write(webhook, page, after);
      update.nextAt = Math.min(update.nextAt, ...timesOf(page, state));
      if (before.since !== null || after.since !== null) update.touched.add(webhook);
      if (after.since !== before.since) update.changes.push(changeOf(sample, after.since !== null));
    }
    return update;
  }

  /** Recovers the flapping webhooks that have worked for long enough, and gives up those that have failed too long. */
  passTime(now: number): HealthUpdate {
    const update: HealthUpdate = { changes: [], touched: new Set(), nextAt: Infinity };
    for (const [id, page] of this.watched) {
      const webhook = this.around.webhook(id);
      if (!webhook) this.watched.delete(id);
      if (!webhook || !this.around.owns(id)) continue;
      const [recoveryAt, endAt] = timesOf(page, webhook);
      update.nextAt = Math.min(update.nextAt, ...[recoveryAt, endAt].filter((at) => at > now));
      if (Math.min(recoveryAt, endAt) > now) continue;
      const { since, countsFrom, recoversAt } = page.health;
      const about = { account: webhook.account, webhook: id, label: labelOf(webhook), at: iso(now) };
      if (recoveryAt <= now) {
        const detail = 'It has worked for a while, after failing on and off.';
        update.changes.push({ id: derive(id, recoversAt), ...about, status: 'recovered', detail });
        update.touched.add(id);
        this.write(id, page, { ...page.health, since: null, recoversAt: null });
      }
      if (endAt > now || countsFrom === null) continue;
      const failedLately = now - page.failedAt < LATELY_MS;
      if (!failedLately && since === null && !this.around.hasRows(id)) {
        // A failure or two whose deliveries are gone say nothing of the time since.
        this.write(id, page, { ...page.health, countsFrom: null });
      } else if (!failedLately && page.lastChanceEnds === undefined) {
        page.lastChanceEnds = now + webhook.timeoutSeconds * 1000 + LAST_CHANCE_SLACK_MS;
        update.nextAt = Math.min(update.nextAt, page.lastChanceEnds);
        this.around.probe(id);
      } else {
        const detail = `It was disabled after failing with no success since ${countsFrom}. ${page.cause ?? ''}`;
        const disabled = { status: 'disabled', detail: detail.trim(), failingSince: countsFrom } as const;
        update.changes.push({ id: derive(id, 'disabled', countsFrom), ...about, ...disabled });
        page.disabledFor = countsFrom;
      }
    }
    return update;
  }

  /** A request may end after its lane was handed over. That lane knows nothing more, and must not undo what is stored. */
  private downSinceOf(webhook: string, page: Page, { error }: HealthSample): string | null {
    if (!this.around.owns(webhook)) return error === null ? null : page.downSince;
    const since = this.around.downSince(webhook);
    return since === null ? null : iso(since);
  }

  private write(webhook: string, page: Page, health: WebhookHealth): void {
    page.health = health;
    if (health.countsFrom === null && health.recoversAt === null) this.watched.delete(webhook);
    else this.watched.set(webhook, page);
  }
}
