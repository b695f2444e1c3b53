import type { Replay, RequestFacts, WebhookState } from '@hookyard/contracts';

/** What a replay covers. Nothing that happens after it was asked for joins it. */
export interface Scope extends Pick<Replay, 'from' | 'to'> {
  request: RequestFacts;
  webhook: WebhookState;
}
