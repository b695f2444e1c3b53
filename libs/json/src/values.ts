import { Json } from './json.js';
import { fitsNumber } from './numbers.js';

/** Like `JSON.parse`, but a number that would be rounded stays a `Json`. */
export function toValue(json: Json): unknown {
  switch (json.kind) {
    case 'object':
      return Object.fromEntries(Array.from(json.members(), ([name, value]) => [name, toValue(value)]));
    case 'array':
      return Array.from(json.elements(), toValue);
    case 'number':
      return fitsNumber(json.text) ? Number(json.text) : json;
    case 'string':
      return json.content;
    default:
      return JSON.parse(json.text);
  }
}

/** Like `JSON.stringify`, but a `Json` inside the value is written as its source. */
export function stringify(value: unknown): string {
  if (value instanceof Json) return value.text;
  if (Array.isArray(value)) return `[${value.map(stringify).join(',')}]`;
  if (typeof value !== 'object' || value === null || value instanceof Date)
    return JSON.stringify(value ?? null);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${stringify(member)}`).join(',')}}`;
}
