import { unescape } from 'node:querystring';
import { Problem } from '@hookyard/contracts';

/** Text as it was typed, or a `{field}` placeholder. */
export type Piece = string | { field: string };

export interface Parameter {
  /** Null if the parameter has no `=`, in which case `value` holds all of it. */
  name: Piece[] | null;
  value: Piece[];
}

export interface UrlTemplate {
  scheme: string;
  user: string | null;
  password: string | null;
  /** The host and port, as typed. */
  authority: string;
  /** The normalised scheme, host and port to connect to: a name is in punycode, and an address in its usual form. */
  origin: string;
  hostname: string;
  segments: Piece[][];
  query: Parameter[] | null;
}

/** Throws a 422 for the `url` field. The detail must not quote the URL, which may hold secrets. */
export function refuseUrl(detail: string): never {
  throw Problem.field('/url', detail);
}

function parsePieces(text: string): Piece[] {
  const pieces = text.split(/\{([^{}]*)\}/).map((part, index) => (index % 2 ? { field: part.trim() } : part));
  if (pieces.some((piece) => (typeof piece === 'string' ? /[{}]/.test(piece) : /^$|"/.test(piece.field)))) {
    refuseUrl(
      'A placeholder is one field name in single braces, such as {number}. Write a literal brace as %7B or %7D.',
    );
  }
  return pieces;
}

/** Splits at a character, but never inside a placeholder. */
function split(pieces: Piece[], separator: string, maxParts = Infinity): [Piece[], ...Piece[][]] {
  let current: Piece[] = [];
  const parts: [Piece[], ...Piece[][]] = [current];
  for (let piece of pieces) {
    while (typeof piece === 'string' && piece.includes(separator) && parts.length < maxParts) {
      const at = piece.indexOf(separator);
      if (at > 0) current.push(piece.slice(0, at));
      parts.push((current = []));
      piece = piece.slice(at + 1);
    }
    if (piece !== '') current.push(piece);
  }
  return parts;
}

function parameterOf(pieces: Piece[]): Parameter {
  const [name, value] = split(pieces, '=', 2);
  return value ? { name, value } : { name: null, value: name };
}

/** Reads a URL without normalising it, since all but its placeholders is sent as it was typed. */
export function parseUrl(url: string): UrlTemplate {
  if (/[\p{Cc}\p{Cs}]/u.test(url)) refuseUrl('Must not hold a line break or another control character.');
  const match = /^(https?):\/\/(?:([^/?#]*)@)?([^/?#]*)(.*)$/is.exec(url);
  if (!match) refuseUrl('Must start with https:// or http://.');
  const [, scheme = '', credentials, authority = '', rest = ''] = match;
  if (/[{}]/.test(authority))
    refuseUrl('A placeholder may stand in the path or the query, but not in the host.');
  const address = `${scheme}://${authority}`;
  if (authority.includes('\\') || !URL.canParse(address) || new URL(address).port === '0') {
    refuseUrl('The host or port is not valid. In a password, write / ? # as %2F %3F %23.');
  }
  const [sent, fragment] = split(parsePieces(rest), '#', 2);
  if (fragment?.some((piece) => typeof piece !== 'string')) {
    refuseUrl(
      'What follows # is never sent, so a placeholder there has no effect. Write a literal # as %23.',
    );
  }
  const [path, query] = split(sent, '?', 2);
  const [, user = null, password = null] = /^([^:]*)(?::(.*))?$/s.exec(credentials ?? '') ?? [];
  const { origin, hostname } = new URL(address);
  return {
    scheme,
    user: credentials ? user : null,
    password,
    authority,
    origin,
    hostname,
    segments: split(path, '/').slice(1),
    query: query ? split(query, '&').map(parameterOf) : null,
  };
}

export function formatPiece(piece: Piece): string {
  return typeof piece === 'string' ? piece : `{${piece.field}}`;
}

/** The path without the query. */
export function formatSegments({ segments }: UrlTemplate, write = formatPiece): string {
  return segments.map((segment) => `/${segment.map(write).join('')}`).join('');
}

export function formatPath(template: UrlTemplate, write: (piece: Piece) => string): string {
  const join = (pieces: Piece[]): string => pieces.map(write).join('');
  const parameters = template.query?.map(({ name, value }) =>
    name ? `${join(name)}=${join(value)}` : join(value),
  );
  return formatSegments(template, write) + (parameters ? `?${parameters.join('&')}` : '');
}

export function formatUrl(template: UrlTemplate, write = formatPiece): string {
  const { scheme, user, password, authority } = template;
  const credentials = user === null ? '' : `${user}${password === null ? '' : `:${password}`}@`;
  return `${scheme}://${credentials}${authority}${formatPath(template, write)}`;
}

export function placeholdersOf({ segments, query }: UrlTemplate): string[] {
  const pieces = [
    ...segments.flat(),
    ...(query ?? []).flatMap(({ name, value }) => [...(name ?? []), ...value]),
  ];
  return [...new Set(pieces.flatMap((piece) => (typeof piece === 'string' ? [] : [piece.field])))];
}

export function basicCredentials({ user, password }: UrlTemplate): string | null {
  return user === null
    ? null
    : Buffer.from(`${unescape(user)}:${unescape(password ?? '')}`).toString('base64');
}
