import { Outage } from '@hookyard/contracts';

/** Turns any failure of a Kafka request, and silence past the deadline, into an `Outage`. */
export async function fromKafka<Result>(request: Promise<Result>, deadlineMs: number): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer in ${deadlineMs / 1000} s`)), deadlineMs);
  });
  try {
    return await Promise.race([request, deadline]);
  } catch (error) {
    throw error instanceof Outage ? error : new Outage('Kafka', error);
  } finally {
    clearTimeout(timer);
  }
}
