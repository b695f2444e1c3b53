import { setTimeout as sleep } from 'node:timers/promises';

/** Tries a check until it stops throwing, and throws its last error at the deadline. */
export async function eventually<Result>(
  check: () => Result | Promise<Result>,
  deadlineMs = 20_000,
  longestWaitMs = 100,
): Promise<Result> {
  const deadline = Date.now() + deadlineMs;
  for (let wait = 5; ; wait = Math.min(wait * 2, longestWaitMs)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(wait);
    }
  }
}
