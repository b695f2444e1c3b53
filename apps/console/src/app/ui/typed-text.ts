import { invalid } from './invalid';

export const orNull = (text: string) => (text.trim() === '' ? null : text);

/** The items of a list that was typed on one line. */
export const wordsOf = (text: string) => text.split(/[\s,;]+/).filter(Boolean);

/** The number that was typed, or an error that points at its field. */
export function numberAt(pointer: string, text: string): number {
  if (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text)) return Number(text);
  throw invalid(pointer, `"${text.trim()}" is not a plain number, such as 30 or 0.5.`);
}
