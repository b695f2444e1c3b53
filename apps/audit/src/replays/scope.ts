import type { Replay, RequestFacts, WebhookState } from '@hookyard/contracts';

/** What a replay covers. Nothing that happens after it was asked for joins it. */
export interface Scope extends Pick<Replay, 'from' | 'to'> {
  request: RequestFacts;
  webhook: WebhookState;
  /** Whether a failure counts if it failed from `from` on, however early it was made. */
  byTimeOfFailure?: boolean;
}

type Job = Pick<Replay, 'which' | 'from' | 'to'>;

/** The parts of a replay, in the order in which they run. Only `undelivered` has two. */
export function scopesOf(
  { which, from, to }: Job,
  asked: Omit<RequestFacts, 'kind'>,
  webhook: WebhookState,
): Scope[] {
  const kinds = which === 'undelivered' ? (['failed', 'missed'] as const) : [which];
  const byTimeOfFailure = which === 'undelivered';
  return kinds.map((kind) => ({ from, to, request: { ...asked, kind }, webhook, byTimeOfFailure }));
}
