/** The time and the timers that the scheduler runs on. Tests pass a clock that they move by hand. */
export interface Clock {
  now(): number;
  /** Calls back at or after a time, and returns a function that cancels the call. */
  alarm(at: number, callback: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  alarm(at, callback) {
    const timer = setTimeout(callback, at - Date.now());
    return () => clearTimeout(timer);
  },
};
