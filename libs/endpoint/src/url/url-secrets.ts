import { formatUrl, parseUrl, type Piece, refuseUrl, formatPiece, type UrlTemplate } from './template.js';

export const MASK = '***';

/** Many services put their secret in the path, and some take their key as the user name. */
const MIN_SECRET_LENGTH = 20;

/** Visits each literal that may be a secret. Its place is `user`, `password`, `path` or `?` and a name. */
function mapLiterals(template: UrlTemplate, map: (text: string, place: string) => string): UrlTemplate {
  const mapPieces = (pieces: Piece[], place: string): Piece[] =>
    pieces.map((piece) => (typeof piece === 'string' ? map(piece, place) : piece));
  return {
    ...template,
    user: template.user && map(template.user, 'user'),
    password: template.password && map(template.password, 'password'),
    segments: template.segments.map((segment) => mapPieces(segment, 'path')),
    query:
      template.query?.map(({ name, value }) => ({
        name,
        value: mapPieces(value, `?${name?.map(formatPiece).join('') ?? ''}`),
      })) ?? null,
  };
}

export interface UrlSecret {
  place: string;
  text: string;
}

export function maskUrl(template: UrlTemplate): { masked: UrlTemplate; secrets: UrlSecret[] } {
  const secrets: UrlSecret[] = [];
  const masked = mapLiterals(template, (text, place) => {
    const plain = place === 'path' || (place === 'user' && template.password);
    if (plain && text.length < MIN_SECRET_LENGTH) return text;
    secrets.push({ place, text });
    return MASK;
  });
  return { masked, secrets };
}

/** Puts the stored secrets back where a URL that was read, and perhaps edited, still shows masks. */
export function unmaskUrl(template: UrlTemplate, storedUrl: string | undefined): string {
  const stored = storedUrl === undefined ? [] : maskUrl(parseUrl(storedUrl)).secrets;
  const masks: string[] = [];
  mapLiterals(template, (text, place) => (text === MASK && masks.push(place), text));
  for (const place of new Set(masks)) {
    if (
      stored.filter((secret) => secret.place === place).length === masks.filter((at) => at === place).length
    )
      continue;
    const where = place.startsWith('?') ? `the query's "${place.slice(1)}"` : `the ${place}`;
    refuseUrl(`The mask ${MASK} in ${where} stands for no one stored secret. Type that part in full.`);
  }
  const next = (place: string): string | undefined =>
    stored.splice(
      stored.findIndex((secret) => secret.place === place),
      1,
    )[0]?.text;
  return formatUrl(mapLiterals(template, (text, place) => (text === MASK ? (next(place) ?? text) : text)));
}
