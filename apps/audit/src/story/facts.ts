import type { Attempted, DeliveryFacts, RequestFacts, Skip } from '@hookyard/contracts';

type DeliveryRef = Pick<DeliveryFacts, 'label' | 'row' | 'round'>;

export type AttemptFacts = DeliveryRef &
  Pick<Attempted, 'number' | 'url' | 'responseBody' | 'detail' | 'nextAttemptAt' | 'exhausted' | 'disables'>;

/** What an entry records beyond its columns. An entry's message is made from these facts when it is read. */
export type Facts =
  | { of: 'event'; type: string }
  | { of: 'repeat'; differs: boolean; forAnotherDocument?: boolean }
  | { of: 'reused_id'; firstEventKey: string }
  | { of: 'request'; request: RequestFacts }
  | { of: 'skip'; skip: Skip; request: string | null }
  | ({ of: 'attempt' } & AttemptFacts)
  | ({ of: 'change'; detail: string | null } & DeliveryRef);
