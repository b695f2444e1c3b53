import { setMaxListeners } from 'node:events';

/** A signal that never aborts, for work that must go on even while the process stops. */
export const NEVER: AbortSignal = new AbortController().signal;

// Any amount of work may wait on it at once.
setMaxListeners(0, NEVER);
