import type { Made } from './sent.js';

const IDS_PER_GENERATION = 25_000;

interface Generation {
  ids: Set<string>;
  newest: string;
}

/**
 * The ids of the latest deliveries that this process took. It has seen every record of a delivery that was made after
 * its horizon, so for those it can rule out a repeat without asking Postgres.
 */
export class RecentIds {
  private current: Generation = { ids: new Set(), newest: '' };
  private previous = this.current;
  private horizon = '';

  constructor(private readonly idsPerGeneration = IDS_PER_GENERATION) {}

  isRepeat({ id, createdAt }: Made): boolean | 'unknown' {
    if (this.current.ids.has(id) || this.previous.ids.has(id)) return true;
    return createdAt > this.horizon ? false : 'unknown';
  }

  add({ id, createdAt }: Made): void {
    if (this.current.ids.size >= this.idsPerGeneration) {
      if (this.previous !== this.current) this.doubtUpTo(this.previous.newest);
      [this.previous, this.current] = [this.current, { ids: new Set(), newest: '' }];
    }
    this.current.ids.add(id);
    if (createdAt > this.current.newest) this.current.newest = createdAt;
  }

  /** Says that deliveries which were made up to this time may have been taken without being added here. */
  doubtUpTo(time: string): void {
    if (time > this.horizon) this.horizon = time;
  }
}
