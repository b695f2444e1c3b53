import { badCall } from './error.js';

/** JSON as it was spelled, so that `42.00`, a 20-digit id and the order of keys all survive. */
export class ExactJson {
  constructor(readonly text: string) {}

  /** The value as `JSON.parse` reads it, which rounds what a double cannot hold. */
  parse(): unknown {
    return JSON.parse(this.text);
  }

  toString(): string {
    return this.text;
  }
}

/** Text that is not one whole value could add fields to the body around it. */
function checked(json: ExactJson): string {
  try {
    json.parse();
    return json.text;
  } catch (error) {
    throw badCall(`This is not JSON: ${(error as Error).message}`, error);
  }
}

/** `JSON.stringify` that writes an `ExactJson` as its source and a bigint as its digits. */
export function stringifyExact(value: unknown, indent?: number): string {
  // JSON.rawJSON would do this, from Node 21. Pages on plain HTTP have no randomUUID.
  const mark = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const sources: string[] = [];
  const marked = (name: string, part: unknown): unknown => {
    if (typeof part === 'number' && !Number.isFinite(part))
      throw badCall(`${JSON.stringify(name)} is ${part}, which JSON cannot hold.`);
    if (part instanceof ExactJson) return `${mark}:${sources.push(checked(part)) - 1}`;
    return typeof part === 'bigint' ? `${mark}:${sources.push(String(part)) - 1}` : part;
  };
  const text = JSON.stringify(value, marked, indent);
  if (sources.length === 0) return text;
  return text.replace(
    new RegExp(`"${mark}:(\\d+)"`, 'g'),
    (_, index: string) => sources[Number(index)] ?? '',
  );
}
