import {
  ArrowUpDown,
  Columns3,
  CopyMinus,
  Funnel,
  ListTree,
  Send,
  SquareFunction,
  Table2,
} from 'lucide-react';
import { contentOf, elementsOf, membersOf, objectOf, syntaxErrorOf } from '../../json/source';
import { invalid } from '../../ui/invalid';

export const STEP_KINDS = {
  expand: { label: 'Expand a list', hint: 'A row for each element of an array', icon: ListTree },
  filter: { label: 'Filter rows', hint: 'Keep the rows that meet a condition', icon: Funnel },
  columns: { label: 'Choose columns', hint: 'Keep, drop or rename them', icon: Columns3 },
  compute: { label: 'Compute a column', hint: 'With a JSONata expression', icon: SquareFunction },
  dedupe: { label: 'Remove duplicates', hint: 'Keep the first of equal rows', icon: CopyMinus },
  sort: { label: 'Sort rows', hint: 'By one column or several', icon: ArrowUpDown },
  table: { label: 'Write to a table', hint: 'Append, overwrite or upsert', icon: Table2 },
  emit: { label: 'Emit events', hint: 'Hand each row to a mailbox', icon: Send },
};
export type StepType = keyof typeof STEP_KINDS;
export type Pair = [string, string];

const TEXTS = [
  'column',
  'expression',
  'table',
  'mode',
  'newerBy',
  'mailbox',
  'eventType',
  'document',
] as const;
const LISTS = ['keep', 'drop', 'key', 'by'] as const;
export type TextName = (typeof TEXTS)[number];
export type ListName = (typeof LISTS)[number];

/** The editor's form of a step. Each type of step uses only a few of these fields. */
export interface Step extends Record<TextName, string>, Record<ListName, string[]> {
  /** Identifies the step in the editor while steps are reordered. It is not saved. */
  id: number;
  type: StepType;
  /** A filter's condition. It is kept as JSON text, so that its numbers keep their digits. */
  where: string;
  /** The old and new names of a `columns` step, or the columns and directions of a `sort` step. */
  pairs: Pair[];
}

let lastId = 0;

function readStep(source: string): Step {
  const members = membersOf(source);
  const type = contentOf(members.get('type')) as StepType;
  const list = (name: string) => elementsOf(members.get(name) ?? '');
  const sortKey = (key: Map<string, string>): Pair => [
    contentOf(key.get('column')),
    contentOf(key.get('direction')),
  ];
  return {
    ...(Object.fromEntries(TEXTS.map((name) => [name, contentOf(members.get(name))])) as Record<
      TextName,
      string
    >),
    ...(Object.fromEntries(LISTS.map((name) => [name, list(name).map(contentOf)])) as Record<
      ListName,
      string[]
    >),
    id: ++lastId,
    type,
    where: members.get('where') ?? '',
    pairs:
      type === 'sort'
        ? list('by').map(membersOf).map(sortKey)
        : [...membersOf(members.get('rename') ?? '')].map(([from, to]) => [from, contentOf(to)]),
  };
}

export const readSteps = (text: string) => elementsOf(text).map(readStep);

export function newStep(type: StepType): Step {
  return {
    ...readStep(JSON.stringify({ type, mode: 'append' })),
    where: type === 'filter' ? '{"field":"","op":"eq","value":""}' : '',
    pairs: type === 'sort' ? [['', 'asc']] : [],
  };
}

function writeStep(step: Step, index: number): string {
  const needed = (name: TextName | ListName | 'type') => [name, JSON.stringify(step[name])] as const;
  const optional = (name: TextName | ListName) =>
    step[name].length > 0 ? needed(name) : ([name, undefined] as const);
  const write = (...members: Parameters<typeof objectOf>[0]) => objectOf([needed('type'), ...members]);
  switch (step.type) {
    case 'expand':
      return write(needed('column'));
    case 'filter': {
      const error = step.where.trim() === '' ? 'Add a condition.' : syntaxErrorOf(step.where);
      if (error) throw invalid(`/steps/${index}/where`, error);
      return write(['where', step.where]);
    }
    case 'columns': {
      const renames = step.pairs.filter((pair) => pair.join('') !== '');
      if (new Set(renames.map(([from]) => from)).size < renames.length)
        throw invalid(`/steps/${index}/rename`, 'A column can be renamed only once.');
      const rename = objectOf(renames.map(([from, to]) => [from, JSON.stringify(to)]));
      return write(optional('keep'), optional('drop'), ['rename', renames.length > 0 ? rename : undefined]);
    }
    case 'compute':
      return write(needed('column'), needed('expression'));
    case 'dedupe':
      return write(needed('by'));
    case 'sort':
      return write(['by', JSON.stringify(step.pairs.map(([column, direction]) => ({ column, direction })))]);
    case 'table':
      return write(
        needed('table'),
        needed('mode'),
        ...(step.mode === 'upsert' ? [optional('key'), optional('newerBy')] : []),
      );
    case 'emit':
      return write(optional('mailbox'), needed('eventType'), optional('document'));
  }
}

/** Writes the steps as JSON. Throws an error that points at the field if a step is incomplete. */
export const writeSteps = (steps: Step[]) => `[${steps.map(writeStep).join(',')}]`;
