import { EXPORT_FAILED, type RequestFacts, topics } from '@hookyard/contracts';

/**
 * Of a document's events, the latest one with the highest precedence decides its status. The numbers are stored, in the
 * column `audit.events.standing`.
 */
export const PRECEDENCE = {
  /** A `document.processed` or a `template.needed`. */
  documentStatus: 2,
  ordinary: 1,
  /** A `document.export_failed`, which Hookyard raises itself. */
  failureNotice: 0,
  /** The event of a test, which no replay sends. */
  test: -1,
  /** An event that was not sent because its id was taken. It is stored so that it has a story. */
  reusedId: -2,
};

/** Undefined for a reprocess or a replay, whose event the log has stored already. */
export function precedenceOf(type: string, request: RequestFacts | null): number | undefined {
  if (request) return request.kind === 'test' ? PRECEDENCE.test : undefined;
  if (type === topics.documentProcessed || type === topics.templateNeeded) return PRECEDENCE.documentStatus;
  return type === EXPORT_FAILED ? PRECEDENCE.failureNotice : PRECEDENCE.ordinary;
}
