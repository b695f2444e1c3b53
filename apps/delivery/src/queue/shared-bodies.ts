// A large body is stored once, in `delivery.bodies`, however many rows of `delivery.queue` and `delivery.exhausted` have
// it. Such a row has a `body_digest` in place of a `body`, and the stored body counts these rows as its `holders`.
//
// A statement that writes a `body_digest` raises the count itself. Triggers lower it when a row is deleted or its digest
// is overwritten, and delete the body with its last holder. Both lock the body's row, so no body goes while it gains a
// holder. Both take their locks in the order of the digests, so that they do not deadlock.
import { digestOf } from '@hookyard/contracts';

/** A smaller body fits in its row's own page, where it is cheapest to write, read and delete. */
export const MIN_SHARED_BYTES = 8 * 1024;

/** All the deliveries of one event mostly have the same `Buffer`, which is then hashed once. */
const digests = new WeakMap<Buffer, string>();

/** The digest under which a body is shared, or null if it stays in its row. */
export function sharedDigestOf(body: Buffer | null): string | null {
  if (!body || body.length < MIN_SHARED_BYTES) return null;
  let digest = digests.get(body);
  if (digest === undefined) digests.set(body, (digest = digestOf(body)));
  return digest;
}

/** SQL for the shared body of the row at hand, or null if it has none. */
export const SHARED_BODY = '(select bytes from delivery.bodies where digest = body_digest)';

/** SQL for the body of the row at hand, wherever it is stored. */
export const BODY = `coalesce(body, ${SHARED_BODY})`;
