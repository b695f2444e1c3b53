import type { Rotation, Signature, WebhookSecrets } from '@hookyard/contracts';
import { keyFor, newSigningSecret } from './keys.js';

const DEFAULT_OVERLAP_SECONDS = 86_400;
const MAX_PREVIOUS_SECRETS = 10;

/** A webhook's secrets with a new signing key, beside which the old ones sign for the overlap. */
export function rotated(
  { secret, seed, previous, ...rest }: WebhookSecrets,
  signatures: Signature[],
  rotation: Rotation,
  now: number,
): WebhookSecrets {
  const until = now + (rotation.overlapSeconds ?? DEFAULT_OVERLAP_SECONDS) * 1000;
  // The oldest secrets are the ones kept, because after several quick rotations receivers still have the oldest.
  // No previous secret signs for longer than this rotation's overlap.
  const signing = [{ secret, seed, until }, ...previous].filter((old) => old.until > now);
  return {
    ...rest,
    ...keyFor({ secret: rotation.secret ?? newSigningSecret() }, signatures),
    previous: signing
      .slice(-MAX_PREVIOUS_SECRETS)
      .map((old) => ({ ...old, until: Math.min(old.until, until) })),
  };
}
