import { createScanner } from 'jsonc-parser';
import { ExactJson } from './exact-json.js';

/** The names that lead to an answer's exact values, with `*` for an array's items. */
export type ExactPaths = 'exact' | 'exact or null' | { [name: string]: ExactPaths };

/** `JSON.parse`, with the values at these paths as their source. */
export function readExact(text: string, paths: ExactPaths | undefined): unknown {
  // Parsing comes first, so the walk below only ever sees well-formed JSON.
  const parsed: unknown = JSON.parse(text);
  if (!paths) return parsed;
  const scanner = createScanner(text, true);
  const current = (): string => text.charAt(scanner.getTokenOffset());
  const next = (): string => {
    scanner.scan();
    return current();
  };

  function skipValue(): void {
    for (let depth = 0, token = current(); ; token = next()) {
      if (token === '{' || token === '[') depth++;
      else if (token === '}' || token === ']') depth--;
      if (depth === 0) return;
    }
  }

  /** Starts on a value's first token, and ends on its last. */
  function visit(value: unknown, wanted: ExactPaths | undefined): unknown {
    if (typeof wanted !== 'object' || typeof value !== 'object' || value === null) {
      const start = scanner.getTokenOffset();
      skipValue();
      const isExact = wanted === 'exact' || (wanted === 'exact or null' && value !== null);
      return isExact ? new ExactJson(text.slice(start, scanner.getPosition())) : value;
    }
    const parts = value as Record<string, unknown>;
    const isArray = Array.isArray(value);
    for (let index = 0, token = next(); token !== '}' && token !== ']'; index++) {
      const name = isArray ? String(index) : scanner.getTokenValue();
      if (!isArray) {
        next();
        next();
      }
      const step = isArray ? '*' : name;
      if (Object.hasOwn(wanted, step)) parts[name] = visit(parts[name], wanted[step]);
      else skipValue();
      token = next();
      if (token === ',') next();
    }
    return value;
  }

  next();
  return visit(parsed, paths);
}
