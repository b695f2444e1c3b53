import { badCall } from './error.js';
import { JsonWalker } from './json-walker.js';

/** A JSON value kept as its source text, so that `42.00`, a 20-digit id and the order of keys all survive. */
export class ExactJson {
  constructor(readonly text: string) {}

  /** The value as `JSON.parse` reads it, which rounds what a double cannot hold. */
  parse(): unknown {
    return JSON.parse(this.text);
  }

  /** An object's members, in the order of the text. A value that is not an object has none. */
  members(): Map<string, ExactJson> {
    return new Map(childrenOf(this.text, '{'));
  }

  /** An array's elements. A value that is not an array has none. */
  elements(): ExactJson[] {
    return childrenOf(this.text, '[').map(([, element]) => element);
  }

  toString(): string {
    return this.text;
  }
}

function childrenOf(text: string, opening: '{' | '['): [name: string, value: ExactJson][] {
  const walker = new JsonWalker(text);
  if (walker.token !== opening) return [];
  return Array.from(walker.children(), (name) => [name, new ExactJson(walker.takeValue())]);
}

/** Checks that the text is exactly one JSON value. Otherwise it could inject fields into the body around it. */
function validatedText(json: ExactJson): string {
  try {
    json.parse();
    return json.text;
  } catch (error) {
    throw badCall(`This is not JSON: ${(error as Error).message}`, error);
  }
}

/** `JSON.stringify` that writes an `ExactJson` as its source and a bigint as its digits. */
export function stringifyExact(value: unknown, indent?: number): string {
  // Each exact value is written as a random placeholder, which is then replaced, because JSON.rawJSON needs Node 21.
  // The placeholder is not a UUID, because browsers offer randomUUID only to secure pages.
  const placeholder = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const sources: string[] = [];
  const replacer = (name: string, part: unknown): unknown => {
    if (typeof part === 'number' && !Number.isFinite(part))
      throw badCall(`${JSON.stringify(name)} is ${part}, which JSON cannot hold.`);
    if (part instanceof ExactJson) return `${placeholder}:${sources.push(validatedText(part)) - 1}`;
    return typeof part === 'bigint' ? `${placeholder}:${sources.push(String(part)) - 1}` : part;
  };
  const text = JSON.stringify(value, replacer, indent);
  if (sources.length === 0) return text;
  return text.replace(
    new RegExp(`"${placeholder}:(\\d+)"`, 'g'),
    (_, index: string) => sources[Number(index)] ?? '',
  );
}
