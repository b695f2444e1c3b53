import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** A delimiter that no test's record holds, so that records may span lines. */
const DELIMITER = '\x1e';

/** kcat, as a client that shares no code with Hookyard's. */
export class Kcat {
  constructor(
    private readonly brokers: string,
    private readonly prefix = '',
  ) {}

  /** Resolves once the broker has acknowledged the records. */
  async produce(topic: string, values: (string | Buffer)[], ...options: string[]): Promise<void> {
    const input = Buffer.concat(values.flatMap((value) => [Buffer.from(value), Buffer.from(DELIMITER)]));
    await this.run(
      ['-P', '-t', this.prefix + topic, '-D', DELIMITER, '-X', 'message.max.bytes=30000000', ...options],
      input,
    );
  }

  /** Every value that the topic holds. */
  async consume(topic: string): Promise<string[]> {
    return (
      await this.run([
        '-C',
        '-t',
        this.prefix + topic,
        '-D',
        DELIMITER,
        '-e',
        '-q',
        '-X',
        'fetch.wait.max.ms=10',
      ])
    )
      .split(DELIMITER)
      .slice(0, -1);
  }

  private async run(args: string[], input?: Buffer): Promise<string> {
    const running = promisify(execFile)('kcat', ['-b', this.brokers, ...args], { maxBuffer: Infinity });
    running.child.stdin?.end(input);
    return (await running).stdout;
  }
}
