import { type Comparison, type ConditionTree, hasParts } from '@hookyard/contracts';
import type { Json, JsonKind } from '@hookyard/json';
import type { Where } from '@hookyard/store';
import { BLANK_KEY, KIND_BYTES, sortKeyOf, textBytes, timeKeyOf, valueKeyOf } from '../rows/sort-key.js';
import { type ColumnIndex, HEAD_BYTES } from './column-keys.js';

/** SQL about a row of `flows.keys`: its whole sort key, and the key that is the same only for equal cells. */
export const SORT_KEY = 'coalesce(whole, head)';
const VALUE_KEY = 'coalesce(value, whole, head)';

const OPERATORS = { gt: '>', gte: '>=', lt: '<', lte: '<=' };

export function headOf(cell: Json | undefined): Buffer {
  return sortKeyOf(cell).subarray(0, HEAD_BYTES);
}

function isOfKind(kind: JsonKind): string {
  const [from, to] = [0, 1].map((more) => `'\\x0${KIND_BYTES[kind] + more}'::bytea`);
  return `head >= ${from ?? ''} and head < ${to ?? ''}`;
}

/** The parts of a condition that must all hold. */
export function conjunctsOf(tree: ConditionTree): ConditionTree[] {
  return 'all' in tree ? tree.all.flatMap(conjunctsOf) : [tree];
}

/**
 * Translates a condition into SQL about the row `driver` of `flows.keys`. The SQL holds for every row that passes. Keys
 * cannot tell what is inside an array or an object, and a column may have no index, so it can hold for others too, and
 * the caller checks the rows that it gets.
 */
export class ConditionSql {
  constructor(
    private readonly where: Where,
    private readonly driver: ColumnIndex,
    private readonly indexes: ColumnIndex[],
  ) {}

  /** `unknown` is what a comparison that keys cannot decide counts as. Each `not` turns it round. */
  of(tree: ConditionTree, unknown = true): string {
    if ('not' in tree) return `not (${this.of(tree.not, !unknown)})`;
    if ('all' in tree) return tree.all.map((part) => `(${this.of(part, unknown)})`).join(' and ');
    if ('any' in tree) return tree.any.map((part) => `(${this.of(part, unknown)})`).join(' or ');
    if (tree.field === this.driver.name) return this.comparison(tree, unknown);
    const index = this.indexes.find(({ name, isComplete }) => name === tree.field && isComplete);
    if (!index) return String(unknown);
    return `(select ${this.comparison(tree, unknown)} from flows.keys where index = ${index.id} and seq = driver.seq)`;
  }

  private bytes(value: Buffer): string {
    return `${this.where.bind(value)}::bytea`;
  }

  private comparison({ op, value }: Comparison, unknown: boolean): string {
    switch (op) {
      case 'exists':
        return `${VALUE_KEY} ${value.text === 'true' ? '<>' : '='} ${this.bytes(BLANK_KEY)}`;
      case 'eq':
        return this.isAmong([value], unknown);
      case 'ne':
        return `not (${this.isAmong([value], !unknown)})`;
      case 'in':
        return this.isAmong([...value.elements()], unknown);
      case 'startsWith':
        return `position(${this.bytes(valueKeyOf(value))} in substr(${VALUE_KEY}, 1, ${valueKeyOf(value).length})) = 1`;
      case 'contains':
        // The bytes of a text can also be found across two characters, so finding them proves nothing.
        if (!unknown) return 'false';
        return value.kind === 'string'
          ? `(${isOfKind('array')}) or (${isOfKind('string')} and (whole is not null or position(${this.bytes(textBytes(value.content))} in ${VALUE_KEY}) > 0))`
          : isOfKind('array');
      default:
        return this.order(OPERATORS[op], value);
    }
  }

  private isAmong(values: Json[], unknown: boolean): string {
    const scalars = values.filter((value) => !hasParts(value));
    const isScalar = `${VALUE_KEY} = any (${this.where.bind(scalars.map(valueKeyOf))}::bytea[])`;
    const kinds = new Set(unknown ? values.filter(hasParts).map(({ kind }) => kind) : []);
    return [isScalar, ...Array.from(kinds, (kind) => `(${isOfKind(kind)})`)].join(' or ');
  }

  private order(operator: string, value: Json): string {
    const [key, time] = [this.bytes(valueKeyOf(value)), timeKeyOf(value)];
    const byValue = `${VALUE_KEY} ${operator} ${key}`;
    // Two times compare as times. Of the texts, only times have a `value`.
    if (time)
      return `${isOfKind('string')} and case when value is null then ${byValue} else head ${operator} ${this.bytes(time)} end`;
    // The condition on the head lets a page that is sorted by this column start at the right place.
    const byHead =
      value.kind === 'number' ? `head ${operator[0] ?? ''}= ${this.bytes(headOf(value))}` : 'true';
    return `${isOfKind(value.kind)} and ${byHead} and ${byValue}`;
  }
}
