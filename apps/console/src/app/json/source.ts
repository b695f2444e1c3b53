import { type Node, parseTree } from 'jsonc-parser';

function sourceOf(text: string, { offset, length }: Node): string {
  return text.slice(offset, offset + length);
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
  const tree = parseTree(text);
  const members = new Map<string, string>();
  if (tree?.type !== 'object') return members;
  for (const { children: [name, value] = [] } of tree.children ?? [])
    if (name && value) members.set(name.value as string, sourceOf(text, value));
  return members;
}

/** An array's elements, each as its source. Anything else has none. */
export function elementsOf(text: string): string[] {
  const tree = parseTree(text);
  return tree?.type === 'array' ? (tree.children ?? []).map((element) => sourceOf(text, element)) : [];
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
