import type { Failure, UrlValue } from '@hookyard/contracts';
import {
  formatPath,
  formatUrl,
  type Piece,
  placeholdersOf,
  formatPiece,
  type UrlTemplate,
} from './template.js';

export const MAX_PATH_LENGTH = 8192;

export interface FilledUrl {
  /** The request's target. */
  path: string;
  /** The whole URL, with its secrets masked. */
  shown: string;
}

function failed(detail: string): Failure {
  return { error: 'url_placeholder', detail };
}

/** Encodes only what HTTP cannot carry. */
function encodeUnsafe(text: string): string {
  return text.replace(/[^!-~]+/g, encodeURIComponent);
}

export function fillUrl(template: UrlTemplate, masked: UrlTemplate, values: UrlValue[]): FilledUrl | Failure {
  const encoded = new Map<string, string>();
  for (const field of placeholdersOf(template)) {
    const value = values.find((candidate) => candidate.field === field);
    if (!value)
      return failed(
        `The placeholder {${field}} was added after this delivery was made. Resend it to fill that in.`,
      );
    if ('fault' in value) return failed(`The URL needs {${field}}, but that field ${value.fault}.`);
    encoded.set(field, encodeURIComponent(value.text));
  }
  const write = (piece: Piece): string =>
    typeof piece === 'string' ? encodeUnsafe(piece) : (encoded.get(piece.field) ?? '');
  for (const segment of template.segments) {
    const placeholder = segment.find((piece) => typeof piece !== 'string');
    if (placeholder && /^(\.|%2e){0,2}$/i.test(segment.map(write).join(''))) {
      return failed(
        `The value of ${formatPiece(placeholder)} would leave a segment of the URL's path empty, "." or "..".`,
      );
    }
  }
  const path = formatPath(template, write).replace(/^(?!\/)/, '/');
  if (encoded.size > 0 && path.length > MAX_PATH_LENGTH) {
    const fields = [...encoded.keys()].map((field) => formatPiece({ field })).join(', ');
    return failed(`With ${fields} filled in, the URL is longer than ${MAX_PATH_LENGTH} characters.`);
  }
  return { path, shown: formatUrl(masked, write) };
}
