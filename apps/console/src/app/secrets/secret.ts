import { invalid } from '../ui/invalid';

/** What the API shows in place of a stored secret, and takes as "keep the stored one". */
export const MASK = '***';

/** A secret in a form: the text that was typed, or null while the stored secret is kept. */
export type Secret = string | null;

/** A secret field's starting value, from what the API shows. */
export const secretOf = (shown: string | null | undefined): Secret => (shown ? null : '');

/** The text to send for a stored secret. An empty replacement is refused, because saving it would lose the secret. */
export function keptOrReplaced(secret: Secret, pointer: string): string {
  if (secret?.trim() === '') throw invalid(pointer, 'Type the new secret, or keep the stored one.');
  return secret ?? MASK;
}
