import { MASK } from '@hookyard/contracts';
import { MASK_BESIDE_TEXT } from '../masking/mask.js';
import { formatUrl, parseUrl, refuseUrl, type UrlTemplate } from './template.js';
import { formatPieces, type Location, mapValues, maskUrl, type SecretValue } from './url-secrets.js';

export function describeLocation(location: Location): string {
  return location.startsWith('?') ? `the query's "${location.slice(1)}"` : `the ${location}`;
}

function refuseUnmatched(location: Location): never {
  refuseUrl(
    `The mask ${MASK} in ${describeLocation(location)} stands for no one stored secret. Type that part in full.`,
  );
}

/** A host or a parameter's name is never masked, so a mask there is a secret that has slipped out of its place. */
function checkUnmaskedParts({ authority, query }: UrlTemplate): void {
  if (authority.includes(MASK)) refuseUrl(`The host ${MASK_BESIDE_TEXT}`);
  if (query?.some(({ name }) => formatPieces(name ?? []).includes(MASK)))
    refuseUrl(`The name of a query parameter ${MASK_BESIDE_TEXT}`);
}

/** Whether a value is masked depends on the rest of the URL, so an edit could otherwise put a stored secret on show. */
function checkStillMasked(url: string, restored: SecretValue[]): void {
  const { values } = maskUrl(parseUrl(url));
  for (const { location, secrets } of restored) {
    const masked = values.filter((value) => value.location === location).flatMap((value) => value.secrets);
    if (!secrets.every((secret) => masked.some((text) => text.includes(secret))))
      refuseUrl(
        `The stored secret in ${describeLocation(location)} would not be masked in this URL. Type that part in full.`,
      );
  }
}

/**
 * Puts the stored secrets back into a URL that a caller read, perhaps edited, and sent back. A value with a mask must
 * read exactly as the stored value is shown. `kept` has the location of each secret that was put back.
 */
export function unmaskUrl(
  template: UrlTemplate,
  storedUrl: string | undefined,
): { url: string; kept: Location[] } {
  const stored = storedUrl === undefined ? undefined : { url: storedUrl, ...maskUrl(parseUrl(storedUrl)) };
  const unused = [...(stored?.values ?? [])];
  if (stored && formatUrl(template) === formatUrl(stored.masked))
    return { url: stored.url, kept: unused.map(({ location }) => location) };
  checkUnmaskedParts(template);
  const restored: SecretValue[] = [];
  const unmasked = mapValues(template, (pieces, location) => {
    const given = formatPieces(pieces);
    if (!given.includes(MASK)) return pieces;
    const value = unused.find((candidate) => candidate.location === location && candidate.shown === given);
    if (!value && given !== MASK) refuseUrl(`A value in ${describeLocation(location)} ${MASK_BESIDE_TEXT}`);
    if (!value) refuseUnmatched(location);
    restored.push(...unused.splice(unused.indexOf(value), 1));
    return value.pieces;
  });
  // Where two stored values look alike and only one was sent back, nothing tells which one was meant.
  for (const { location, shown } of restored)
    if (unused.some((value) => value.location === location && value.shown === shown))
      refuseUnmatched(location);
  const url = formatUrl(unmasked);
  checkStillMasked(url, restored);
  return { url, kept: restored.map(({ location }) => location) };
}
