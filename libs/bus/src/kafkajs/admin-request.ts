/** How KafkaJS defines a kind of request. `parse` gets the decoded answer, and rejects if that holds an error code. */
export interface AdminRequest<Answer> {
  protocol: (version: unknown) => (args: unknown) => {
    response: { parse: (answer: Answer) => Promise<unknown> };
  };
}
