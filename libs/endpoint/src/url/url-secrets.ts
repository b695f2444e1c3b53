import { isCredentialUrl, MASK } from '@hookyard/contracts';
import { formatPiece, formatSegments, type Piece, type UrlTemplate } from './template.js';

/** Many services put their secret in the path, and some take their key as the user name. */
const MIN_SECRET_LENGTH = 20;

/** Where in a URL a value stands: `user`, `password`, `path`, or `?` followed by a query parameter's name. */
export type Location = string;

export function formatPieces(pieces: Piece[]): string {
  return pieces.map(formatPiece).join('');
}

export function hasSecretPath(template: UrlTemplate): boolean {
  return isCredentialUrl(template.hostname, formatSegments(template));
}

/** Makes one segment of them all, whose literals contain the slashes. */
function joinSegments(segments: Piece[][]): Piece[][] {
  const joined: Piece[] = [];
  for (const piece of segments.flatMap((segment, index) => (index > 0 ? ['/', ...segment] : segment))) {
    const last = joined.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') joined[joined.length - 1] = last + piece;
    else joined.push(piece);
  }
  return segments.length > 0 ? [joined] : [];
}

/**
 * Replaces each value that may hold a secret: the user, the password, a path segment, or a query value. A path that is
 * secret as a whole counts as one value.
 */
export function mapValues(
  template: UrlTemplate,
  map: (pieces: Piece[], location: Location) => Piece[],
): UrlTemplate {
  const { user, password, segments, query } = template;
  return {
    ...template,
    user: user && formatPieces(map([user], 'user')),
    password: password && formatPieces(map([password], 'password')),
    segments: (hasSecretPath(template) ? joinSegments(segments) : segments).map((pieces) =>
      map(pieces, 'path'),
    ),
    query:
      query?.map(({ name, value }) => ({ name, value: map(value, `?${formatPieces(name ?? [])}`) })) ?? null,
  };
}

/** A value of a URL that holds a secret. */
export interface SecretValue {
  location: Location;
  pieces: Piece[];
  /** The value as the API shows it, such as `***` or `***{id}`. */
  shown: string;
  /** The literals that the masks in `shown` stand for. */
  secrets: string[];
}

export function maskUrl(template: UrlTemplate): { masked: UrlTemplate; values: SecretValue[] } {
  const values: SecretValue[] = [];
  const secretPath = hasSecretPath(template);
  const masked = mapValues(template, (pieces, location) => {
    const onlyIfLong = location === 'path' ? !secretPath : location === 'user' && Boolean(template.password);
    const isSecret = (piece: Piece): piece is string =>
      typeof piece === 'string' && (!onlyIfLong || piece.length >= MIN_SECRET_LENGTH);
    const shown = pieces.map((piece) => (isSecret(piece) ? MASK : piece));
    const secrets = pieces.filter(isSecret);
    if (secrets.length > 0) values.push({ location, pieces, shown: formatPieces(shown), secrets });
    return shown;
  });
  return { masked, values };
}
