import { MASK, Problem } from '@hookyard/contracts';

/** A stored secret that a patch leaves in place, by sending its mask or by leaving its field out. */
export interface KeptSecret {
  pointer: string;
  /** What a message calls it, such as "the header X-Key". */
  name: string;
}

export const MASK_BESIDE_TEXT = `has the mask ${MASK} beside other text. Send ${MASK} alone to keep the stored secret, or type the whole value.`;

/**
 * Reads a secret field as a caller sent it. The mask alone stands for the stored secret. It throws a 422 at `pointer` for
 * a mask with nothing stored behind it, and for a mask beside other text, which would overwrite the secret if saved.
 */
export function resolveSecret(given: string, stored: string | null | undefined, pointer: string): string {
  if (!given.includes(MASK)) return given;
  if (given !== MASK) throw Problem.field(pointer, `This ${MASK_BESIDE_TEXT}`);
  if (typeof stored === 'string') return stored;
  throw Problem.field(pointer, `This is the mask ${MASK}, but no secret is stored.`);
}
