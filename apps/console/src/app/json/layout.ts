import { createScanner } from 'jsonc-parser';

export interface Piece {
  kind: 'name' | 'string' | 'number' | 'word' | 'plain';
  text: string;
}

export interface Layout {
  pieces: Piece[];
  complete: boolean;
}

function kindOf(token: string): Piece['kind'] {
  if (token.startsWith('"')) return 'string';
  if (/^[-\d]/.test(token)) return 'number';
  return /^[a-z]/.test(token) ? 'word' : 'plain';
}

/**
 * Indents the start of a JSON text, up to `budget` characters, and reads no further.
 * Each token is a slice of the source, so digits, escapes and the order of keys stay as they are.
 */
export function layOut(source: string, budget: number): Layout {
  const scanner = createScanner(source, true);
  const pieces: Piece[] = [];
  let left = budget;
  let depth = 0;
  let previous = '';
  const put = (kind: Piece['kind'], whole: string) => {
    const text = whole.slice(0, Math.max(left, 0));
    const last = pieces.at(-1);
    left -= whole.length;
    if (kind === 'plain' && last?.kind === 'plain') last.text += text;
    else pieces.push({ kind, text });
  };
  for (scanner.scan(); scanner.getTokenOffset() < source.length && left >= 0; scanner.scan()) {
    const token = source.slice(scanner.getTokenOffset(), scanner.getPosition());
    const opened = previous === '{' || previous === '[';
    const closes = token === '}' || token === ']';
    if (opened) depth++;
    if (closes) depth--;
    if (opened !== closes || previous === ',') put('plain', `\n${'  '.repeat(Math.max(depth, 0))}`);
    const last = pieces.at(-1);
    if (token === ':' && last) last.kind = 'name';
    put(kindOf(token), token === ':' ? ': ' : token);
    previous = token;
  }
  return { pieces, complete: left >= 0 };
}

export function indent(source: string): string {
  return layOut(source, Infinity)
    .pieces.map(({ text }) => text)
    .join('');
}

/** A valid JSON text without the white space between its tokens. */
export function compact(source: string): string {
  const scanner = createScanner(source, true);
  let text = '';
  for (scanner.scan(); scanner.getTokenOffset() < source.length; scanner.scan())
    text += source.slice(scanner.getTokenOffset(), scanner.getPosition());
  return text;
}
