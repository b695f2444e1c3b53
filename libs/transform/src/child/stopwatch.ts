const IDLE = 0;
const EXPIRED = -1;

function wallMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Times the running evaluation, in memory that the main thread shares with the watchdog. */
export class Stopwatch {
  private readonly state: Int32Array;
  private readonly times: Float64Array;
  private evaluationId = 0;

  constructor(readonly memory = new SharedArrayBuffer(32)) {
    this.state = new Int32Array(memory, 0, 1);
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

  /** Whether the running evaluation is past its deadline. If so, it can no longer finish. */
  expire(): boolean {
    const evaluationId = Atomics.load(this.state, 0);
    if (evaluationId === IDLE || this.runningMs() < (this.times[2] as number)) return false;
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
