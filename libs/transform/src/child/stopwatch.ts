const IDLE = 0;
const EXPIRED = -1;
/** An overdue evaluation stops at its next step. One that is inside a regular expression has none, and is killed this much later. */
const GRACE_MS = 100;

function wallMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Times the running evaluation, in memory that the main thread shares with the watchdog. */
export class Stopwatch {
  /** The id of the running evaluation, and that of the last one which passed its deadline. */
  private readonly state: Int32Array;
  private readonly times: Float64Array;
  private evaluationId = 0;

  constructor(readonly memory = new SharedArrayBuffer(32)) {
    this.state = new Int32Array(memory, 0, 2);
    this.times = new Float64Array(memory, 8, 3);
  }

  start(deadlineMs: number): void {
    this.times.set([wallMs(), processorMs(), deadlineMs]);
    this.evaluationId = (this.evaluationId % 1e9) + 1;
    Atomics.store(this.state, 0, this.evaluationId);
  }

  /**
   * Returns the running time. If the watchdog has decided to kill the process, this blocks, so that the death is not
   * blamed on the next evaluation.
   */
  stop(): number {
    if (Atomics.exchange(this.state, 0, IDLE) === EXPIRED) Atomics.wait(this.state, 0, IDLE);
    return this.runningMs();
  }

  /** Whether the watchdog has found the latest evaluation past its deadline. */
  get isOverdue(): boolean {
    return this.state[1] === this.evaluationId;
  }

  /** Marks an evaluation that is past its deadline, and says whether it must be killed. If so, it can no longer finish. */
  expire(): boolean {
    const evaluationId = Atomics.load(this.state, 0);
    const lateMs = this.runningMs() - (this.times[2] as number);
    if (evaluationId === IDLE || lateMs < 0) return false;
    Atomics.store(this.state, 1, evaluationId);
    if (lateMs < GRACE_MS) return false;
    return Atomics.compareExchange(this.state, 0, evaluationId, EXPIRED) === evaluationId;
  }

  /**
   * Takes the lesser of two overestimates: wall time includes waiting for a core, and processor time includes the
   * garbage collector's threads.
   */
  private runningMs(): number {
    return Math.min(wallMs() - (this.times[0] as number), processorMs() - (this.times[1] as number));
  }
}
