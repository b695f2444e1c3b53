import {
  mergeMetrics,
  Metrics,
  type MetricsSnapshot,
  READING_DEADLINE_MS,
  type ReadinessStatus,
  whileSilent,
} from '@hookyard/platform';
import type { WorkerProcess } from './worker-process.js';

/** A process that answers at all does so by then, even if one of its gauges takes all the time that it may. */
const SILENT_AFTER_MS = READING_DEADLINE_MS + 1000;

/** Resolves to undefined if the answer is late or is an error. */
function inTime<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), SILENT_AFTER_MS);
    void answer.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}

/** Answers for all the worker processes together, by asking each. */
export class JointStatus {
  /** Whether every process has launched its services. Before that, one with no consumer yet would call itself ready. */
  launched = false;
  private readonly ownMetrics = new Metrics();
  private readonly lastSnapshots = new Map<WorkerProcess, MetricsSnapshot>();

  constructor(private readonly workers: readonly WorkerProcess[]) {}

  async isAlive(): Promise<boolean> {
    const answers = await Promise.all(this.workers.map(({ channel }) => inTime(channel.call('isAlive'))));
    return answers.every(Boolean);
  }

  async readiness(): Promise<ReadinessStatus> {
    if (!this.launched) return 'waiting';
    const answers = await Promise.all(this.workers.map(({ channel }) => inTime(channel.call('readiness'))));
    if (answers.includes('sql mistake')) return 'sql mistake';
    return answers.every((answer) => answer === 'ready') ? 'ready' : 'waiting';
  }

  async metrics(): Promise<string> {
    const snapshots = this.workers.map(async (worker) => {
      const snapshot = await inTime(worker.channel.call('metrics'));
      if (snapshot) this.lastSnapshots.set(worker, snapshot);
      return snapshot && this.launched ? snapshot : whileSilent(this.lastSnapshots.get(worker) ?? []);
    });
    return mergeMetrics(await Promise.all([this.ownMetrics.snapshot(), ...snapshots]));
  }
}
