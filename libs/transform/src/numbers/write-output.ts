import { TransformError } from '../expression/failure.js';
import { Box, roundFraction } from './box.js';
import { isContainer, isFunction } from './values.js';

const MAX_LEVELS = 1000;

function scalar(value: unknown): string {
  if (value instanceof Box) return value.text;
  if (isFunction(value)) throw new TransformError('its result holds a function, which is not JSON');
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new TransformError(`its result holds ${value}, which is not JSON. Look for a division by zero`);
  }
  return JSON.stringify(typeof value === 'number' ? roundFraction(value) : (value ?? null));
}

/**
 * Writes a result as compact JSON. It stops at the limit, since a small value with shared parts can spell out to any
 * size.
 */
export function writeOutput(result: unknown, maxBytes: number): string {
  const tooLarge = (): Error =>
    new TransformError(`its result is over ${maxBytes} bytes`, 'transform_too_large');
  let text = '';

  function write(value: unknown, level: number): void {
    if (level > MAX_LEVELS) throw new TransformError(`its result is nested more than ${MAX_LEVELS} deep`);
    if (text.length + (typeof value === 'string' ? value.length : 0) > maxBytes) throw tooLarge();
    let separator = '';
    if (Array.isArray(value)) {
      text += '[';
      for (const element of value) {
        text += separator;
        separator = ',';
        write(element, level + 1);
      }
      text += ']';
    } else if (isContainer(value)) {
      text += '{';
      for (const name of Object.keys(value)) {
        if (value[name] === undefined) continue;
        text += `${separator}${JSON.stringify(name)}:`;
        separator = ',';
        write(value[name], level + 1);
      }
      text += '}';
    } else {
      text += scalar(value);
    }
  }

  write(result, 0);
  if (Buffer.byteLength(text) > maxBytes) throw tooLarge();
  return text;
}
