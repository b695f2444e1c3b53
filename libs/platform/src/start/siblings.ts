import type { Admitted } from '../access/rate-limits.js';
import type { Status } from '../health/status.js';
import type { Service } from './service.js';

/** What a process needs of the others, when `hookyard serve` has spread its services over several. */
export interface Siblings {
  /** The services of all the processes, this one's included. */
  services: Service[];
  status: Status;
  /** Has the other processes count these requests against their rate limits too. */
  reportAdmitted: (admitted: Admitted) => void;
  /** Says that this process is stopping, and takes no more requests. */
  reportDrained: () => void;
}
