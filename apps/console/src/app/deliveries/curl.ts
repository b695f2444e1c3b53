/**
 * Linux limits one argument to 128 KiB, so a longer body is piped from the shell's built-in printf, which has no limit.
 */
const LONGEST_ARGUMENT = 30_000;

/** Quotes text as one word for a POSIX shell. Inside single quotes, only the quote itself is special. */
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
