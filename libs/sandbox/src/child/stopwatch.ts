const IDLE = 0;
const EXPIRED = -1;
/** An overdue task may stop by itself. One that is inside a regular expression cannot, and is killed this much later. */
const GRACE_MS = 100;

function wallMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Times the running task, in memory that the main thread shares with the watchdog. */
export class Stopwatch {
  /** The id of the running task, and that of the last one which passed its deadline. */
  private readonly state: Int32Array;
  private readonly times: Float64Array;
  private taskId = 0;

  constructor(readonly memory = new SharedArrayBuffer(32)) {
    this.state = new Int32Array(memory, 0, 2);
    this.times = new Float64Array(memory, 8, 3);
  }

  start(deadlineMs: number): void {
    this.times.set([wallMs(), processorMs(), deadlineMs]);
    this.taskId = (this.taskId % 1e9) + 1;
    Atomics.store(this.state, 0, this.taskId);
  }

  /**
   * Returns the running time. If the watchdog has decided to kill the process, this blocks, so that the death is not
   * blamed on the next task.
   */
  stop(): number {
    if (Atomics.exchange(this.state, 0, IDLE) === EXPIRED) Atomics.wait(this.state, 0, IDLE);
    return this.runningMs();
  }

  /** Runs a step that only some tasks need, such as filling a cache. It may take `mostMs`, and uses none of the task's time. */
  apart<Result>(mostMs: number, step: () => Result): Result {
    const [deadlineMs, beforeMs] = [this.times[2] as number, this.runningMs()];
    this.times[2] = beforeMs + mostMs;
    try {
      return step();
    } finally {
      this.times[2] = deadlineMs + this.runningMs() - beforeMs;
    }
  }

  /** Whether the watchdog has found the latest task past its deadline. */
  get isOverdue(): boolean {
    return this.state[1] === this.taskId;
  }

  /** Marks a task that is past its deadline, and says whether it must be killed. If so, it can no longer finish. */
  expire(): boolean {
    const taskId = Atomics.load(this.state, 0);
    const lateMs = this.runningMs() - (this.times[2] as number);
    if (taskId === IDLE || lateMs < 0) return false;
    Atomics.store(this.state, 1, taskId);
    if (lateMs < GRACE_MS) return false;
    return Atomics.compareExchange(this.state, 0, taskId, EXPIRED) === taskId;
  }

  /**
   * Takes the lesser of two overestimates: wall time includes waiting for a core, and processor time includes the
   * garbage collector's threads.
   */
  private runningMs(): number {
    return Math.min(wallMs() - (this.times[0] as number), processorMs() - (this.times[1] as number));
  }
}
