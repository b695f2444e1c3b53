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
  private lap = 0;

  constructor(readonly memory = new SharedArrayBuffer(32)) {
    this.state = new Int32Array(memory, 0, 1);
    this.times = new Float64Array(memory, 8, 3);
  }

  start(deadlineMs: number): void {
    this.times.set([wallMs(), processorMs(), deadlineMs]);
    this.lap = (this.lap % 1e9) + 1;
    Atomics.store(this.state, 0, this.lap);
  }

  /** Never returns once the watchdog has decided to kill, or the next evaluation would get the blame. */
  stop(): number {
    if (Atomics.exchange(this.state, 0, IDLE) === EXPIRED) Atomics.wait(this.state, 0, IDLE);
    return this.runningMs();
  }

  /** Whether the running evaluation is past its deadline. If so, it can no longer finish. */
  expire(): boolean {
    const lap = Atomics.load(this.state, 0);
    if (lap === IDLE || this.runningMs() < (this.times[2] as number)) return false;
    return Atomics.compareExchange(this.state, 0, lap, EXPIRED) === lap;
  }

  /** Wall time includes waiting for a core, and processor time includes the collector's threads. */
  private runningMs(): number {
    return Math.min(wallMs() - (this.times[0] as number), processorMs() - (this.times[1] as number));
  }
}
