import type { Inferred } from './infer-schema.js';
import { FORMATS } from './text-formats.js';

const PLAIN_VALUES = { integer: 1, number: 1.5, boolean: true, null: null };

/** Data that fits an inferred schema, and holds no value of the samples. */
export function madeUpExample({
  type = 'null',
  format,
  properties = {},
  additionalProperties,
  items,
}: Inferred): unknown {
  const [first = 'null'] = [type].flat();
  switch (first) {
    case 'object':
      return additionalProperties
        ? { key: madeUpExample(additionalProperties) }
        : Object.fromEntries(
            Object.entries(properties).map(([name, schema]) => [name, madeUpExample(schema)]),
          );
    case 'array':
      return items ? [madeUpExample(items)] : [];
    case 'string':
      return format ? FORMATS[format].example : 'text';
    default:
      return PLAIN_VALUES[first];
  }
}
