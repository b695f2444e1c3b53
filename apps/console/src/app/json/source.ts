import { ExactJson } from '@hookyard/sdk/client';

/** Returns a message if the text is not valid JSON. */
export function syntaxErrorOf(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return `This is not valid JSON. ${(error as Error).message}`;
  }
}

/** The source text of each member of an object, in order. A value that is not an object has no members. */
export function membersOf(text: string): Map<string, string> {
  return new Map([...new ExactJson(text).members()].map(([name, value]) => [name, value.text]));
}

/** The source text of each element of an array. A value that is not an array has no elements. */
export function elementsOf(text: string): string[] {
  return new ExactJson(text).elements().map((element) => element.text);
}

/** Decodes the source text of a JSON string. The source of any other value is returned as it is. */
export function contentOf(source = ''): string {
  return source.startsWith('"') ? (JSON.parse(source) as string) : source;
}

/** Writes a JSON object from its members' source texts. A member whose source is undefined is left out. */
export function objectOf(members: (readonly [name: string, source: string | undefined])[]): string {
  const given = members.flatMap(([name, source]) =>
    source === undefined ? [] : `${JSON.stringify(name)}:${source}`,
  );
  return `{${given.join(',')}}`;
}
