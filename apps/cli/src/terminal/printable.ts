/** What a terminal obeys instead of showing: controls, line separators, and overrides of the text's direction. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Users' text, on one line, with nothing in it that a terminal acts on. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => (character === '\n' ? '\\n' : escaped(character)));
}

/** The same for text that has lines of its own. JSON stays JSON, with the same value. */
export function printableLines(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(UNSAFE, (character) =>
      character === '\n' || character === '\t' ? character : escaped(character),
    );
}
