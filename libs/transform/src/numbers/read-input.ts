import { TransformError } from '../expression/failure.js';
import { Box, isUnsafe, needsBox } from './box.js';
import { FUNCTION_MARKS, isFunction } from './values.js';

const BACKSLASH = 0x5c;
const PLACEHOLDER = 1e20;

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/**
 * Replaces each number that needs a box with the placeholder `<n>e20`, where n counts the boxes. No other number can be
 * taken for one, because every number past 2^53 gets a box.
 */
function withPlaceholders(text: string, boxes: Box[]): string {
  const tokens = /"|-?\d[\d.eE+-]*/g;
  let result = '';
  let copied = 0;
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    const [token] = found;
    if (token === '"') {
      tokens.lastIndex = endOfString(text, tokens.lastIndex);
    } else if (String(Number(token)) !== token || needsBox(Number(token))) {
      result += `${text.slice(copied, found.index)}${boxes.push(new Box(token))}e20`;
      copied = tokens.lastIndex;
    }
  }
  return result + text.slice(copied);
}

function withBoxes(value: unknown, boxes: Box[]): unknown {
  if (typeof value === 'number') return isUnsafe(value) ? boxes[Math.round(value / PLACEHOLDER) - 1] : value;
  if (typeof value !== 'object' || value === null) return value;
  if (isFunction(value)) {
    throw new TransformError(`the input sets ${FUNCTION_MARKS.join(' or ')}, which JSONata reserves`);
  }
  const members = value as Record<string | number, unknown>;
  // A parsed `__proto__` is an own property, so assigning to it does not reach the prototype.
  for (const name of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    members[name] = withBoxes(members[name], boxes);
  }
  return value;
}

/** Like `JSON.parse`, but a number whose spelling would change becomes a box. */
export function readInput(text: string): unknown {
  const boxes: Box[] = [];
  return withBoxes(JSON.parse(withPlaceholders(text, boxes)), boxes);
}
