import { contentOf, elementsOf, membersOf, objectOf, syntaxErrorOf } from '../json/source';

export const OPERATORS = {
  eq: 'equals',
  ne: 'does not equal',
  gt: 'is greater than',
  gte: 'is at least',
  lt: 'is less than',
  lte: 'is at most',
  in: 'is one of',
  contains: 'contains',
  startsWith: 'starts with',
  exists: 'exists',
};

export interface Comparison {
  field: string;
  op: string;
  /** The value as the user typed it. It is taken as JSON if it is valid JSON, and otherwise as plain text. */
  value: string;
}

/** A condition that is simple enough to edit as rows: one comparison, or all or any of several. */
export interface Comparisons {
  join: 'all' | 'any';
  rows: Comparison[];
}

function inputTextOf(source: string, op: string): string {
  const content = contentOf(source);
  const plain =
    source.startsWith('"') && !/[\r\n]/.test(content) && sourceOf(content, op) === JSON.stringify(content);
  return plain ? content : source;
}

function sourceOf(typed: string, op: string): string | undefined {
  if (op === 'exists' && typed.trim() === '') return undefined;
  const json = syntaxErrorOf(typed) ? undefined : typed.trim();
  if (op === 'in' && !json?.startsWith('[')) {
    if (!syntaxErrorOf(`[${typed}]`)) return `[${typed}]`;
    return `[${typed
      .split(',')
      .map((each) => sourceOf(each.trim(), 'eq'))
      .join(',')}]`;
  }
  if (op === 'startsWith' && !json?.startsWith('"')) return JSON.stringify(typed);
  return json ?? JSON.stringify(typed);
}

function comparisonOf(text: string): Comparison | undefined {
  const members = membersOf(text);
  const [field, op, value] = ['field', 'op', 'value'].map((name) => members.get(name));
  if (!field?.startsWith('"') || !op || members.size > (value ? 3 : 2)) return undefined;
  return {
    field: contentOf(field),
    op: contentOf(op),
    value: value ? inputTextOf(value, contentOf(op)) : '',
  };
}

/** Returns undefined for a condition that is nested or invalid, which must be edited as JSON. */
export function readComparisons(text: string): Comparisons | undefined {
  if (text.trim() === '') return { join: 'all', rows: [] };
  if (syntaxErrorOf(text)) return undefined;
  const members = membersOf(text);
  const join = members.has('any') ? 'any' : 'all';
  const parts = members.size === 1 ? members.get(join) : undefined;
  const rows = (parts ? elementsOf(parts) : [text]).map(comparisonOf);
  return rows.every((row) => row !== undefined) ? { join, rows } : undefined;
}

export function writeComparisons({ join, rows }: Comparisons): string {
  const parts = rows.map(({ field, op, value }) =>
    objectOf([
      ['field', JSON.stringify(field)],
      ['op', JSON.stringify(op)],
      ['value', sourceOf(value, op)],
    ]),
  );
  return parts.length > 1 ? objectOf([[join, `[${parts.join(',')}]`]]) : (parts[0] ?? '');
}
