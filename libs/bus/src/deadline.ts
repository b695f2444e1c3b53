import { within } from '@hookyard/async';
import { Outage } from '@hookyard/contracts';

/** Turns any failure of a Kafka request, and silence past the deadline, into an `Outage`. */
export async function fromKafka<Result>(request: Promise<Result>, deadlineMs: number): Promise<Result> {
  try {
    return await within(deadlineMs, request, () => new Error(`no answer in ${deadlineMs / 1000} s`));
  } catch (error) {
    throw error instanceof Outage ? error : new Outage('Kafka', error);
  }
}
