import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { serialize } from 'node:v8';
import { type Answer, DEADLINE_MARK, type Message, type Request } from '../protocol.js';

const KEPT_STDERR = 8192;
const FROZEN_SECONDS = 30;

export type Death = 'not_started' | 'deadline' | 'memory' | 'unknown';

export interface ChildEvents {
  started(): void;
  answered(answer: Answer): void;
  /** Called once, after every answer that the process wrote. */
  died(death: Death, reason: string): void;
}

/** One child process, which works on one batch at a time. */
export class Child {
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<void>;
  private ready = false;
  private line = '';
  private stderr = '';
  private silentSeconds = 0;
  private watch: NodeJS.Timeout | undefined;

  constructor(
    main: URL,
    heapMb: number,
    private readonly events: ChildEvents,
  ) {
    const args = [`--max-old-space-size=${heapMb}`, fileURLToPath(main), String(process.pid)];
    // A detached child is outside the process group that a terminal sends Ctrl-C to.
    this.process = spawn(process.execPath, args, { env: {}, detached: true });
    this.process.on('error', (error) => (this.stderr += error.message));
    if (this.process.pid === undefined) throw new Error(`${process.execPath} could not be run.`);
    this.closed = new Promise((resolve) => {
      this.process.once('close', (_code, signal) => {
        clearInterval(this.watch);
        events.died(this.death(signal), this.stderr.trim());
        resolve();
      });
    });
    // A broken pipe means that the child has died, which its `close` event reports.
    for (const pipe of this.pipes) pipe.on('error', () => undefined);
    this.process.stdout.setEncoding('utf8').on('data', (chunk: string) => this.receive(chunk));
    this.process.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      if (this.stderr.length < KEPT_STDERR) this.stderr += chunk;
    });
    this.killIfSilentFor(FROZEN_SECONDS);
  }

  send(batch: Request[]): void {
    const body = serialize(batch);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(body.length);
    this.process.stdin.write(Buffer.concat([length, body]));
    this.keepParentAlive(true);
    this.killIfSilentFor(FROZEN_SECONDS + Math.max(...batch.map(({ deadlineMs }) => deadlineMs)) / 100);
  }

  kill(): Promise<void> {
    this.keepParentAlive(true);
    this.process.kill('SIGKILL');
    return this.closed;
  }

  private get pipes(): Socket[] {
    return [this.process.stdin, this.process.stdout, this.process.stderr] as Socket[];
  }

  /**
   * A frozen child cannot enforce its own deadline, so the parent kills one that stays silent. It counts timer ticks and
   * not clock time, so that a stall of the parent is not held against the child.
   */
  private killIfSilentFor(seconds: number): void {
    this.watch = setInterval(() => {
      if (++this.silentSeconds > seconds) void this.kill();
    }, 1000);
  }

  private keepParentAlive(keep: boolean): void {
    for (const handle of [this.process, ...this.pipes]) handle[keep ? 'ref' : 'unref']();
  }

  private receive(chunk: string): void {
    const lines = chunk.split('\n');
    const unfinished = lines.pop() as string;
    for (const end of lines) {
      const message = JSON.parse(this.line + end) as Message;
      this.line = '';
      this.ready = true;
      this.silentSeconds = 0;
      if (message === 'ready' || message.last) {
        clearInterval(this.watch);
        this.keepParentAlive(this.process.killed);
      }
      if (message === 'ready') this.events.started();
      else this.events.answered(message);
    }
    this.line += unfinished;
  }

  private death(signal: NodeJS.Signals | null): Death {
    if (!this.ready) return 'not_started';
    // Memory is checked first, because V8 can take so long to report running out of it that the deadline passes as well.
    if (/out of memory|Last few GCs|invalid (array|string|table|size)/i.test(this.stderr)) return 'memory';
    if (this.stderr.includes(DEADLINE_MARK)) return 'deadline';
    return signal === 'SIGABRT' || signal === 'SIGTRAP' ? 'memory' : 'unknown';
  }
}
