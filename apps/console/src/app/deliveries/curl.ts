/**
 * Linux limits one argument to 128 KiB, so a longer body is piped from the shell's built-in printf, which has no limit.
 */
const LONGEST_ARGUMENT = 30_000;

/** Quotes text as one word for a POSIX shell. Inside single quotes, only the quote itself is special. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

export interface CurlRequest {
  /** By default, curl makes a POST if there is a body, and else a GET. */
  method?: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
}

export function curlOf({ method = 'POST', url, headers, body }: CurlRequest): string {
  const piped = body !== undefined && body.length > LONGEST_ARGUMENT;
  const verb = method === 'POST' ? '' : ` --request ${quote(method)}`;
  const lines = [
    `${piped ? `printf '%s' ${quote(body)} | ` : ''}curl --globoff${verb} --url ${quote(url)}`,
    // To curl, "Name:" removes a header and "Name;" sends it empty.
    ...Object.entries(headers).map(
      ([name, value]) => `-H ${quote(value ? `${name}: ${value}` : `${name};`)}`,
    ),
  ];
  if (body !== undefined) lines.push(piped ? '--data-binary @-' : `--data-raw ${quote(body)}`);
  return lines.join(' \\\n  ');
}
