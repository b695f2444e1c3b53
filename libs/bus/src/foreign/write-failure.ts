import type { DeliveryError } from '@hookyard/contracts';
import { describeError } from '../kafkajs/index.js';

/** Why a record was not written, with the code that the log shows. */
export class WriteFailure extends Error {
  constructor(
    readonly error: DeliveryError,
    detail: string,
    /** Whether the broker would refuse the same record again, until someone changes a setting. */
    readonly isRefusal = false,
  ) {
    super(detail);
  }
}

/** KafkaJS's descriptions of these do not say what to do, or mislead. */
const ADVICE: Partial<Record<string, string>> = {
  UNKNOWN_TOPIC_OR_PARTITION: 'It has no such topic, and Hookyard creates none',
  TOPIC_AUTHORIZATION_FAILED: 'This user may not write to the topic',
  MESSAGE_TOO_LARGE: "The record is larger than the topic's max.message.bytes",
};
const TOO_LARGE = ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'];

export function failureOfCode(broker: string, code: number): WriteFailure {
  const { type, message, retriable } = describeError(code);
  const detail = `The broker ${broker} answered ${type}. ${ADVICE[type] ?? message.replace(/\.$/, '')}.`;
  if (TOO_LARGE.includes(type)) return new WriteFailure('body_too_large', detail, true);
  if (type === 'INVALID_RECORD') return new WriteFailure('body_refused', detail, true);
  // An error that is unexpected, or newer than KafkaJS, is taken as a server's 500 is.
  return new WriteFailure('broker_error', detail, !retriable && !/^UNKNOWN$|UNKNOWN_ERROR/.test(type));
}
