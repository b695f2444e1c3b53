const AROUND = 40;

/** Many producers write "Zoë" as "Zo\u00eb", and a path as "a\/b". Nobody searches for that. */
function unescaped(json: string): string {
  return json.replace(
    /\\(?:u([0-9a-fA-F]{4})|(["\\/]))/g,
    (_, hex?: string, plain?: string) => plain ?? String.fromCharCode(parseInt(hex ?? '', 16)),
  );
}

/** A function that gives the text around `q` in some JSON, ignoring case, or undefined if it is not there. */
export function excerptFinder(q: string): (json: string) => string | undefined {
  const pattern = new RegExp(q.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&'), 'iu');
  return (json) => {
    const text = unescaped(json);
    const match = pattern.exec(text);
    return match
      ? text.slice(Math.max(match.index - AROUND, 0), match.index + match[0].length + AROUND).toWellFormed()
      : undefined;
  };
}
