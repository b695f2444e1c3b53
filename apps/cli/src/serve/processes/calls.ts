import type { Admitted, MetricsSnapshot, ReadinessStatus, Settings } from '@hookyard/platform';
import type { SampleRoute } from '../../sample/sample.js';
import type { Share } from './layout.js';

export interface Assignment {
  settings: Settings;
  /** The services of all the processes. */
  chosen: string[];
  own: Share;
  /** A front process listens on the port. Each other process has a loopback port, to which the fronts forward. */
  isFront: boolean;
}

/** What the main process can ask of a worker process. The first four are the steps of its start, in order. */
export interface WorkerCalls {
  /** Connects to the servers, and migrates. */
  mount: (assignment: Assignment) => Promise<void>;
  /** Starts the services, and resolves to the URL that it listens at. `frontUrl` is unknown to the first to listen. */
  launch: (frontUrl: string | undefined) => Promise<string>;
  /** Gives the URL of a process for each service, by the service's name. */
  forwardTo: (origins: Record<string, string>) => void;
  untilReady: () => Promise<void>;
  routeSample: (route: SampleRoute) => void;
  isAlive: () => boolean;
  readiness: () => Promise<ReadinessStatus>;
  metrics: () => Promise<MetricsSnapshot>;
  charge: (admitted: Admitted) => void;
  stop: () => void;
}

/** What a worker process can ask of the main process, or tell it. */
export interface MainCalls {
  /** The worker process has loaded its code. A call that was sent to it before this would be lost. */
  loaded: () => void;
  isAlive: () => Promise<boolean>;
  readiness: () => Promise<ReadinessStatus>;
  metrics: () => Promise<string>;
  admitted: (admitted: Admitted) => void;
  /** The worker process is stopping, and takes no more requests. */
  drained: () => void;
}
