import AlterConfigs from 'kafkajs/src/protocol/requests/alterConfigs/index.js';
import CreateTopics from 'kafkajs/src/protocol/requests/createTopics/index.js';
import protocolErrors from 'kafkajs/src/protocol/error.js';
import type { AdminRequest } from './admin-request.js';

/** A broker's answer about one topic that it would not create or change. */
export interface Refusal {
  name: string;
  /** Kafka's name for the error, such as `POLICY_VIOLATION`. */
  type: string;
  /** The broker's own words, or the general description of the error if it gave none. */
  reason: string;
}

interface Outcome {
  errorCode: number;
  errorMessage: string | null;
}

const refusals = new WeakMap<object, Refusal[]>();

/** What the broker refused, if this is the error of a `createTopics` or an `alterConfigs` that it answered. */
export function refusalsOf(error: unknown): Refusal[] | undefined {
  return refusals.get(error as object);
}

function keepRefusals<Answer>(
  request: AdminRequest<Answer>,
  outcomesOf: (answer: Answer) => [name: string, Outcome][],
): void {
  const { protocol } = request;
  request.protocol = (version) => (args) => {
    const { response, ...rest } = protocol(version)(args);
    const parse = (answer: Answer): Promise<unknown> =>
      response.parse(answer).catch((error: unknown) => {
        const refused = outcomesOf(answer).flatMap(([name, { errorCode, errorMessage }]) => {
          if (errorCode === 0) return [];
          const { type, message } = protocolErrors.createErrorFromCode(errorCode);
          return [{ name, type, reason: errorMessage?.trim() ? errorMessage : message }];
        });
        refusals.set(error as object, refused);
        throw error;
      });
    return { ...rest, response: { ...response, parse } };
  };
}

/**
 * Keeps the broker's reason for refusing to create or change a topic. KafkaJS decodes it, and then throws an error that
 * has only the general description of its code. Of several topics that could not be changed, it names none.
 *
 * Upstream: no issue is cited.
 * Test: test/kafka/managed-kafka.slow.test.ts
 */
export function patchRefusals(): void {
  keepRefusals(CreateTopics, ({ topicErrors }) => topicErrors.map((outcome) => [outcome.topic, outcome]));
  keepRefusals(AlterConfigs, ({ resources }) => resources.map((outcome) => [outcome.resourceName, outcome]));
}
