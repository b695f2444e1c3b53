import type { EventFacts } from '@hookyard/contracts';
import { Json, type Member } from '@hookyard/json';
import { writeArray, writeObject } from './object-writer.js';

const ID_DIGITS = 13;
const NULL = Json.fromText('null');

function* numbered(rows: Json, first: number): Generator<Json> {
  let number = first;
  for (const row of rows.elements())
    yield Json.fromText(`{"_id":"${String(number++).padStart(ID_DIGITS, '0')}","data":${row.text}}`);
}

/** ScrapeStorm's format, but for `sign` and `timestamp`, which each attempt adds. */
export function taskBody({ type, task, firstRow }: EventFacts, rows: Json, limit: number): Json {
  const given = Json.fromText(task ?? '{}');
  const isData = type === 'task.data';
  const members: Member[] = [
    ['task_id', given.find('id') ?? NULL],
    ['task_name', given.find('name') ?? NULL],
    ['type', Json.fromText(isData ? '"data"' : '"finish"')],
    ['urls', given.find('urls') ?? NULL],
  ];
  if (isData) members.push(['data_list', writeArray(numbered(rows, firstRow ?? 1), limit)]);
  return writeObject(members, limit);
}
