import { ExactJson } from './exact-json.js';
import { JsonWalker } from './json-walker.js';

/** A tree of the member names that lead to an answer's exact values. The name `*` stands for an array's elements. */
export type ExactPaths = 'exact' | 'exact or null' | { [name: string]: ExactPaths };

/** Returns `value` with an `ExactJson` at each of the paths. The walker must stand on the source of `value`. */
function withExactValues(walker: JsonWalker, value: unknown, paths: ExactPaths | undefined): unknown {
  if (typeof paths !== 'object' || typeof value !== 'object' || value === null) {
    const source = walker.takeValue();
    const isExact = paths === 'exact' || (paths === 'exact or null' && value !== null);
    return isExact ? new ExactJson(source) : value;
  }
  const children = value as Record<string, unknown>;
  for (const name of walker.children()) {
    const step = Array.isArray(value) ? '*' : name;
    if (Object.hasOwn(paths, step)) children[name] = withExactValues(walker, children[name], paths[step]);
    else walker.takeValue();
  }
  return value;
}

/** Parses like `JSON.parse`, except that each value at one of these paths becomes an `ExactJson` of its source text. */
export function readExact(text: string, paths: ExactPaths | undefined): unknown {
  // JSON.parse throws for malformed text, which the walker would not notice.
  const parsed: unknown = JSON.parse(text);
  return paths ? withExactValues(new JsonWalker(text), parsed, paths) : parsed;
}
