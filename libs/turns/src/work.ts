/**
 * A computation that can be interrupted, so that a loop over a user's data does not block the event loop. Each such loop
 * has the line `if (sliceIsOver()) yield;`, and calls other work with `yield*`. `takeTurns` runs it.
 */
export type Work<Result = void> = Generator<Promise<unknown> | undefined, Result, unknown>;

let sliceEnd = Infinity;

/** Whether the work that is running has used up its time, and must yield. */
export function sliceIsOver(): boolean {
  return sliceEnd !== Infinity && performance.now() >= sliceEnd;
}

/** Calls a function for which `sliceIsOver` becomes true at this time. */
export function inSliceUntil<Result>(end: number, call: () => Result): Result {
  const outerEnd = sliceEnd;
  sliceEnd = end;
  try {
    return call();
  } finally {
    sliceEnd = outerEnd;
  }
}

/** What `await` is to an async function. */
export function* waitFor<Result>(promise: Promise<Result>): Work<Result> {
  return (yield promise) as Result;
}

/** Runs work that waits for nothing to its end, with no break. Its input must be known to be small. */
export function atOnce<Result>(work: Work<Result>): Result {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    if (step.value) throw new Error('Work that waits for something must be run by takeTurns.');
  }
}
