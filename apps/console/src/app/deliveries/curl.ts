/** Linux takes no single argument over 128 KiB. A shell's own printf has no such limit. */
const LONGEST_ARGUMENT = 30_000;

/** One word for a POSIX shell. Inside single quotes, only the quote itself is special. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

export function curlOf({
  url,
  headers,
  body,
}: {
  url: string;
  headers: Record<string, string>;
  body: string;
}): string {
  const piped = body.length > LONGEST_ARGUMENT;
  const lines = [
    `${piped ? `printf '%s' ${quote(body)} | ` : ''}curl --globoff --url ${quote(url)}`,
    // To curl, "Name:" removes a header and "Name;" sends it empty.
    ...Object.entries(headers).map(
      ([name, value]) => `-H ${quote(value ? `${name}: ${value}` : `${name};`)}`,
    ),
    piped ? '--data-binary @-' : `--data-raw ${quote(body)}`,
  ];
  return lines.join(' \\\n  ');
}
