import { SqlMistake } from '@hookyard/contracts';
import type { Database } from '@hookyard/store';
import type { RegistryView } from '@hookyard/views';
import type { Consumers } from '../consuming/consumers.js';
import type { Log } from '../process/log.js';

/** A process is `waiting` for a server or for its consumer groups, or is stopping. */
export type ReadinessStatus = 'ready' | 'waiting' | 'sql mistake';

export class Readiness {
  private loggedMistake: string | undefined;

  constructor(
    private readonly view: RegistryView,
    private readonly consumers: Consumers,
    private readonly databases: Database[],
    private readonly log: Log,
    private readonly stopping: AbortSignal,
  ) {}

  /** Says whether this process's services would do their part for an event that is handed in now. */
  async check(): Promise<ReadinessStatus> {
    if (!this.consumers.ready || this.stopping.aborted) return 'waiting';
    const results = await Promise.allSettled([
      this.view.sync(),
      ...this.databases.map((database) => database.check()),
    ]);
    const errors = results.flatMap((result) =>
      result.status === 'rejected' ? [result.reason as Error] : [],
    );
    const mistake = errors.find((error) => error instanceof SqlMistake);
    // Some callers of a statement, such as a gauge, drop its error. The cause must still reach the log.
    if (mistake && mistake.message !== this.loggedMistake)
      this.log.error({ err: mistake }, 'This process is not ready, because a SQL statement fails.');
    this.loggedMistake = mistake?.message;
    if (mistake) return 'sql mistake';
    return errors.length > 0 ? 'waiting' : 'ready';
  }
}
