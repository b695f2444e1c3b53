import { keptOrReplaced, MASK, type Secret } from './secret';

type Location = 'credentials' | 'path' | 'query';

export interface SecretPart {
  location: Location;
  /** What the form calls it, such as "password", or the name of its query parameter. */
  name: string;
  secret: Secret;
}

/** A URL in a form is editable text, with a stored secret between each two texts. */
export type UrlPart = string | SecretPart;

/** The characters that would end a secret early at each location. In a new secret they are percent-encoded. */
const DELIMITERS: Record<Location, RegExp> = { credentials: /[/?#]/g, path: /[?#]/g, query: /[&#]/g };

function describe(before: string): Omit<SecretPart, 'secret'> {
  if (before.includes('?'))
    return { location: 'query', name: /([^?&=]+)=[^&]*$/.exec(before)?.[1] ?? 'query' };
  if (/:\/\/.*\//.test(before)) return { location: 'path', name: 'path' };
  return { location: 'credentials', name: before.endsWith('://') ? 'user' : 'password' };
}

/** Splits a URL as the API shows it at its masks. */
export function readUrl(shown: string): UrlPart[] {
  const texts = shown.split(MASK);
  return texts.flatMap((text, index) =>
    index === 0 ? [text] : [{ ...describe(texts.slice(0, index).join(MASK)), secret: null }, text],
  );
}

/** The URL to send, with a mask for each secret that is kept. Throws at the field if a replacement is empty. */
export function writeUrl(parts: UrlPart[]): string {
  return parts
    .map((part) =>
      typeof part === 'string'
        ? part
        : keptOrReplaced(part.secret, '/url').trim().replace(DELIMITERS[part.location], encodeURIComponent),
    )
    .join('');
}
