import { searchText, sliceIsOver, type Work } from '@hookyard/turns';

const AROUND = 40;
/** About this many characters are unescaped between two looks at the clock. */
const UNESCAPED_AT_ONCE = 32_768;
const ESCAPE = /\\(?:u([0-9a-fA-F]{4})|(["\\/]))/g;
const LONGEST_ESCAPE = 6;

/** Many producers write "Zoë" as "Zo\u00eb", and a path as "a\/b". Nobody searches for that. */
function* unescaped(json: string): Work<string> {
  const parts: string[] = [];
  for (let start = 0, length = 0; start < json.length; start += length) {
    // A part reaches a little past its length, so that an escape which begins within it is seen whole.
    length = UNESCAPED_AT_ONCE;
    const part = json.slice(start, start + length + LONGEST_ESCAPE);
    const replaced = part.replace(
      ESCAPE,
      (escape, hex: string | undefined, plain: string | undefined, at: number) => {
        if (at >= UNESCAPED_AT_ONCE) return escape;
        length = Math.max(length, at + escape.length);
        return plain ?? String.fromCharCode(parseInt(hex ?? '', 16));
      },
    );
    parts.push(replaced.slice(0, replaced.length - Math.max(part.length - length, 0)));
    if (sliceIsOver()) yield;
  }
  return parts.join('');
}

/** A function that gives the text around `q` in some JSON, ignoring case, or undefined if it is not there. */
export function excerptFinder(q: string): (json: string) => Work<string | undefined> {
  const pattern = new RegExp(q.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&'), 'iu');
  return function* (json) {
    const text = yield* unescaped(json);
    const index = yield* searchText(text, q.length, (window) => window.search(pattern));
    return index < 0
      ? undefined
      : text.slice(Math.max(index - AROUND, 0), index + q.length + AROUND).toWellFormed();
  };
}
