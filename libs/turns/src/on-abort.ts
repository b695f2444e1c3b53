const waiters = new WeakMap<AbortSignal, Set<() => void>>();

function callWaiters(this: AbortSignal): void {
  for (const waiter of waiters.get(this) ?? []) waiter();
}

/**
 * Calls a function when the signal aborts, and returns a function that cancels this. Any number of waits for one signal
 * share one listener on it. Node takes more than ten listeners for a leak, and searches them all to add or remove one.
 */
export function onAbort(signal: AbortSignal, waiter: () => void): () => void {
  const waiting = waiters.get(signal) ?? new Set();
  waiters.set(signal, waiting.add(waiter));
  if (waiting.size === 1) signal.addEventListener('abort', callWaiters);
  return () => {
    waiting.delete(waiter);
    if (waiting.size === 0) signal.removeEventListener('abort', callWaiters);
  };
}
