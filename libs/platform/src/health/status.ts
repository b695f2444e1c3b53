import type { ReadinessStatus } from './readiness.js';

/** What `/healthz`, `/readyz` and `/metrics` answer. It covers every process behind the port. */
export interface Status {
  isAlive(): Promise<boolean>;
  readiness(): Promise<ReadinessStatus>;
  /** The metrics, in Prometheus's text format. */
  metrics(): Promise<string>;
}
export const Status = Symbol('Status');
