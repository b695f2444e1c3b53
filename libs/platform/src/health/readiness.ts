import type { Database } from '@hookyard/store';
import type { RegistryView } from '@hookyard/views';
import type { Consumers } from '../consuming/consumers.js';

export class Readiness {
  constructor(
    private readonly view: RegistryView,
    private readonly consumers: Consumers,
    private readonly databases: Database[],
    private readonly stopping: AbortSignal,
  ) {}

  /** Whether this process's services would do their part for an event handed in now. */
  async check(): Promise<boolean> {
    if (!this.consumers.ready || this.stopping.aborted) return false;
    const checks = [this.view.sync(), ...this.databases.map((database) => database.query('select'))];
    return (await Promise.allSettled(checks)).every(({ status }) => status === 'fulfilled');
  }
}
