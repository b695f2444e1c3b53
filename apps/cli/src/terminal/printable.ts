/** Characters that a terminal acts on instead of showing: controls, line separators and overrides of text direction. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Escapes users' text so that it stays on one line and holds nothing that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => (character === '\n' ? '\\n' : escaped(character)));
}

/** Like `printable`, but keeps line breaks and tabs. If the text is JSON, the result is JSON with the same value. */
export function printableLines(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(UNSAFE, (character) =>
      character === '\n' || character === '\t' ? character : escaped(character),
    );
}
