import type { Attempted, DeliveryFacts, RequestFacts, Skip } from '@hookyard/contracts';

type About = Pick<DeliveryFacts, 'label' | 'row' | 'round'>;

export type AttemptFacts = About &
  Pick<Attempted, 'number' | 'url' | 'responseBody' | 'detail' | 'nextAttemptAt' | 'exhausted' | 'disables'>;

/** What an entry records beyond its columns. Sentences are made from it on reading. */
export type Facts =
  | { of: 'event'; type: string }
  | { of: 'repeat'; differs: boolean }
  | { of: 'request'; request: RequestFacts }
  | { of: 'skip'; skip: Skip; request: string | null }
  | ({ of: 'attempt' } & AttemptFacts)
  | ({ of: 'change'; detail: string | null } & About);
