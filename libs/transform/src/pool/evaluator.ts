import { Json } from '@hookyard/json';
import type { Evaluated, Evaluation, Failure } from '../evaluation.js';
import type { Answer, Request } from '../protocol.js';
import { deadlineMs } from './breaker.js';
import { Child, type Death } from './child.js';
import { type Job, Queue } from './queue.js';

const MAX_ATTEMPTS = 3;
const CLOSED = 'The evaluator is closed.';

export interface EvaluatorOptions {
  /** How long an evaluation may run. It gets as much again for each MiB of its input. */
  timeoutMs?: number;
  heapMb?: number;
  processes?: number;
  /** How long an unused process is kept. */
  idleMs?: number;
}

interface Slot {
  child: Child;
  /** The jobs that the child has yet to answer. The first is the one that is running. */
  batch: Job[];
  idle?: NodeJS.Timeout;
  retired?: true;
}

function toRequest(
  { expression, input, bindings = {}, maxOutputBytes }: Evaluation,
  timeoutMs: number,
): Request {
  const values = Object.entries(bindings).map(([name, { bytes }]): [string, Buffer] => [name, bytes]);
  const inputBytes = values.reduce((sum, [, bytes]) => sum + bytes.length, input.bytes.length);
  const limits = { maxOutputBytes, deadlineMs: deadlineMs(timeoutMs, inputBytes) };
  return { expression, input: input.bytes, bindings: values, inputBytes, ...limits };
}

/** Runs expressions in child processes, under limits of time and memory. */
export class Evaluator {
  private readonly options: Required<EvaluatorOptions>;
  private readonly queue: Queue;
  private readonly slots = new Set<Slot>();
  private failedStarts = 0;
  private scheduled = false;
  private closed = false;

  constructor({ timeoutMs = 1000, heapMb = 256, processes = 2, idleMs = 60_000 }: EvaluatorOptions = {}) {
    this.options = { timeoutMs, heapMb, processes, idleMs };
    this.queue = new Queue(timeoutMs);
  }

  /**
   * Rejects only if no process can be started, or after `close`. Each pair of an `owner` and an expression has its own
   * circuit breaker.
   */
  evaluate(owner: string, evaluation: Evaluation): Promise<Evaluated> {
    if (this.closed) return Promise.reject(new Error(CLOSED));
    return new Promise((resolve, reject) => {
      const request = toRequest(evaluation, this.options.timeoutMs);
      this.queue.add(owner, { request, resolve, reject }, performance.now());
      this.schedule();
    });
  }

  /** Rejects every unfinished evaluation, and kills the child processes. */
  async close(): Promise<void> {
    this.closed = true;
    const error = new Error(CLOSED);
    this.queue.rejectWaiting(error);
    for (const slot of this.slots) for (const job of slot.batch.splice(0)) job.reject(error);
    await Promise.all([...this.slots].map(({ child }) => child.kill()));
  }

  /** Dispatches in a microtask, so that evaluations which are asked for together go to a child in one batch. */
  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    queueMicrotask(() => {
      this.scheduled = false;
      if (!this.closed) this.dispatch();
    });
  }

  private dispatch(): void {
    for (;;) {
      const free = [...this.slots].find(({ batch, retired }) => batch.length === 0 && !retired);
      if (!free && (this.slots.size >= this.options.processes || this.failedStarts >= MAX_ATTEMPTS)) return;
      const batch = this.queue.take();
      if (batch.length === 0) return;
      try {
        const slot = free ?? this.start();
        clearTimeout(slot.idle);
        slot.child.send(batch.map(({ request }) => request));
        slot.batch = batch;
      } catch (error) {
        this.queue.putBack(batch, performance.now());
        this.failedToStart(error);
      }
    }
  }

  private start(): Slot {
    const child = new Child(this.options.heapMb, {
      answered: (answer) => this.answered(slot, answer),
      died: (death, reason) => this.died(slot, death, reason),
    });
    const slot: Slot = { child, batch: [] };
    this.slots.add(slot);
    return slot;
  }

  /** Rejects the waiting jobs after several failed starts, unless another child is still there to run them. */
  private failedToStart(cause: unknown): void {
    if (++this.failedStarts < MAX_ATTEMPTS || this.slots.size > 0) return;
    this.failedStarts = 0;
    this.queue.rejectWaiting(new Error('No process could be started to run transforms.', { cause }));
  }

  private answered(slot: Slot, { result, runningMs, last }: Answer): void {
    const job = slot.batch.shift();
    if (!job) return;
    const now = performance.now();
    job.lane.breaker.ran(runningMs, job.request.inputBytes, now);
    this.queue.finish(job, 'text' in result ? { output: Json.fromText(result.text) } : result, now);
    if (!last) return;
    this.queue.putBack(slot.batch.splice(0), now);
    slot.idle = setTimeout(() => {
      slot.retired = true;
      void slot.child.kill();
    }, this.options.idleMs).unref();
    this.schedule();
  }

  private died(slot: Slot, death: Death, reason: string): void {
    clearTimeout(slot.idle);
    this.slots.delete(slot);
    const now = performance.now();
    const [job] = slot.batch;
    const failure = job && this.blame(job, death);
    if (job && failure) {
      job.lane.breaker.killed(failure, now);
      this.queue.finish(job, failure, now);
    }
    this.queue.putBack(slot.batch.slice(failure ? 1 : 0), now);
    if (death === 'not_started') this.failedToStart(reason);
    else this.failedStarts = 0;
    this.schedule();
  }

  private blame(job: Job, death: Death): Failure | undefined {
    if (death === 'deadline') {
      const detail = `The transform was stopped after running for ${Math.round(job.request.deadlineMs)} ms. Look for endless recursion or a slow regular expression.`;
      return { error: 'transform_timeout', detail };
    }
    if (death === 'memory') {
      const detail = `The transform was stopped because it needed more than ${this.options.heapMb} MB of memory.`;
      return { error: 'transform_too_large', detail };
    }
    if (death === 'not_started' || ++job.unexplainedDeaths < MAX_ATTEMPTS) return undefined;
    return {
      error: 'transform_failed',
      detail: 'The process that ran the transform died on each of three tries.',
    };
  }
}
