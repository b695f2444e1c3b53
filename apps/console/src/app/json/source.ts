import { createScanner } from 'jsonc-parser';

/** The sources of what stands directly inside an array, or an object's names and values in turn. No tree is built. */
function partsOf(text: string, opening: '[' | '{'): string[] {
  const scanner = createScanner(text, true);
  const parts: string[] = [];
  scanner.scan();
  if (text[scanner.getTokenOffset()] !== opening) return parts;
  let depth = 0;
  let start = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text.charAt(scanner.getTokenOffset());
    if (depth === 0 && ',:]}'.includes(first)) continue;
    if (depth === 0) start = scanner.getTokenOffset();
    if ('[{'.includes(first)) depth++;
    if (']}'.includes(first)) depth--;
    if (depth === 0) parts.push(text.slice(start, scanner.getPosition()));
  }
  return parts;
}

/** Why a text is not JSON, if it is not. What is parsed here is thrown away. */
export function syntaxFault(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return `This is not valid JSON. ${(error as Error).message}`;
  }
}

/** An object's members in their order, each as its source. Anything else has none. */
export function membersOf(text: string): Map<string, string> {
  const parts = partsOf(text, '{');
  return new Map(
    parts.flatMap((part, at) => (at % 2 === 1 ? [[contentOf(parts[at - 1]), part] as const] : [])),
  );
}

/** An array's elements, each as its source. Anything else has none. */
export function elementsOf(text: string): string[] {
  return partsOf(text, '[');
}

/** A string's content, or the source of any other value. */
export function contentOf(source = ''): string {
  return source.startsWith('"') ? (JSON.parse(source) as string) : source;
}

/** An object from its members' sources. One with no source is left out. */
export function objectOf(members: (readonly [name: string, source: string | undefined])[]): string {
  const given = members.flatMap(([name, source]) =>
    source === undefined ? [] : `${JSON.stringify(name)}:${source}`,
  );
  return `{${given.join(',')}}`;
}
