import { Outage } from '@hookyard/contracts';

/** Gives what `work` gives, or throws `failure` if that takes longer than `ms`. The work itself goes on. */
export async function within<Result>(
  ms: number,
  work: Promise<Result>,
  failure: () => Error,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(failure()), ms);
  });
  try {
    return await Promise.race([work, deadline]);
  } finally {
    clearTimeout(timer);
  }
}

/** Turns any failure of a Kafka request, and silence past the deadline, into an `Outage`. */
export async function fromKafka<Result>(request: Promise<Result>, deadlineMs: number): Promise<Result> {
  try {
    return await within(deadlineMs, request, () => new Error(`no answer in ${deadlineMs / 1000} s`));
  } catch (error) {
    throw error instanceof Outage ? error : new Outage('Kafka', error);
  }
}
