import type { SampleRoute } from '../sample/sample.js';

/** Services that are ready, in this process or in several. */
export interface Serving {
  url: string;
  /** The worker processes, and the services of each. There are none when this process runs the services itself. */
  workers: { pid: number | undefined; share: string[] }[];
  routeSample: (route: SampleRoute) => Promise<void> | void;
}
