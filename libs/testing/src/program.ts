import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';

export type Environment = Record<string, string | undefined>;

/** Tests and benchmarks run from the repository's root. */
export const HOOKYARD = resolve('apps/cli/bin/hookyard.cjs');

/**
 * The developer's own settings must not point a test at their data, and the number of their cores must not change how
 * the program runs.
 */
export function cleanEnvironment(): Environment {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(HOOKYARD_|DATABASE_URL$|KAFKA_(BROKERS$|TLS|SASL)|OTEL_)/.test(name),
  );
  return { ...Object.fromEntries(kept), HOOKYARD_PROCESSES: '1' };
}

/** A process of the built program, in a process group of its own, with all that it has printed. */
export class Program {
  output = '';
  readonly exited: Promise<number | null>;
  private readonly child: ChildProcess;

  constructor(args: string[], env: Environment, command = process.execPath) {
    this.child = spawn(command, args, {
      env: { ...cleanEnvironment(), HOOKYARD_PORT: '0', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    }
    this.exited = once(this.child, 'close').then(([code]) => code as number | null);
  }

  get pid(): number {
    return this.child.pid ?? NaN;
  }

  /** Its base URL, once it says that it is ready. */
  async ready(): Promise<string> {
    return (await this.printed(/is ready at (\S+)\n/))[1] ?? '';
  }

  /** Rejects if it exits first. */
  printed(pattern: RegExp): Promise<RegExpExecArray> {
    return new Promise((found, reject) => {
      const look = (): void => {
        const match = pattern.exec(this.output);
        if (!match) return;
        this.child.stdout?.off('data', look);
        found(match);
      };
      this.child.stdout?.on('data', look);
      look();
      void this.exited.then((code) => reject(new Error(`It exited with ${String(code)}:\n${this.output}`)));
    });
  }

  /** Signals its whole group, as a terminal does, and resolves to its exit code. */
  stop(signal: NodeJS.Signals = 'SIGINT'): Promise<number | null> {
    if (this.child.exitCode === null && this.child.signalCode === null) process.kill(-this.pid, signal);
    return this.exited;
  }
}
