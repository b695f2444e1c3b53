import { eventRendered, type OutgoingRecord, parsePlace } from '@hookyard/contracts';
import type { Erasures } from '@hookyard/views';
import type { ClaimResult } from './claims.js';

/**
 * Tells the log that an event was not sent because another had its id. If the first event's story would not show that
 * to someone who looks up this event's document, the report names that document too, and carries its data.
 */
export function repeatReport(
  { source, own, winner }: ClaimResult,
  erasures: Erasures,
): OutgoingRecord | undefined {
  const { document } = source.event;
  const first = { ...source.event, document: winner.document };
  const differs = winner.digest !== own.digest || winner.document !== document;
  const firstIsErased = erasures.cover(first, parsePlace(winner.place).at);
  const needsOwnStory = firstIsErased ? differs : document !== null && document !== winner.document;
  if (!needsOwnStory)
    return firstIsErased ? undefined : eventRendered.encode({ outcome: 'repeat', event: first, differs });
  // This may be a producer's retry of what was erased, so the data of an event or a document that was ever erased is not kept.
  const wasErased = document === null || erasures.everCovered(source.event);
  return eventRendered.encode(
    { outcome: 'repeat', event: first, differs, ownDocument: document ?? undefined, firstIsErased },
    wasErased ? null : source.data?.bytes,
  );
}
