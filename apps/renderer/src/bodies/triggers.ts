import { type EventFacts, SAMPLE, type Trigger } from '@hookyard/contracts';
import { Json, stringify } from '@hookyard/json';
import { flatten } from './flatten.js';
import { writeArray, writeObject } from './object-writer.js';
import { type Table, tableRows } from './table-rows.js';
import { taskBody } from './task-body.js';

export interface Body {
  json: Json;
  /** The row's number, from 1, if the trigger sends a request for each row. */
  row: number | null;
  /** The row as it was in the table, before flattening. */
  source?: Json;
}

export interface Context extends Table {
  event: EventFacts;
}

const whole = (json: Json): Body[] => [{ json, row: null }];
const unchanged = ({ data }: Context): Body[] => whole(data);

function* rowObjects(table: Table): Generator<Json> {
  for (const { json } of tableRows(table)) yield json;
}

/** Makes each trigger's bodies for an event, or throws a `RenderError`. A table with no rows gives no body. */
export const BODIES: Record<Trigger, (context: Context) => Iterable<Body>> = {
  'document.processed': unchanged,
  'document.export_failed': unchanged,
  event: unchanged,
  task: ({ event, data, maxBodyBytes }) => whole(taskBody(event, data, maxBodyBytes)),
  'document.processed.flattened': ({ data, maxBodyBytes }) =>
    whole(writeObject(flatten(data.members()), maxBodyBytes)),

  'table.processed'(context) {
    const table = writeArray(rowObjects(context), context.maxBodyBytes);
    return table.elements().next().done ? [] : whole(table);
  },

  *'table.processed.flattened'(table) {
    let row = 0;
    for (const { json, source } of tableRows(table, flatten)) yield { json, source, row: ++row };
  },

  'document.template_needed'({ event: { mailbox, document, occurredAt }, data }) {
    const notice = {
      event: 'document.template_needed',
      mailbox,
      document: document ?? SAMPLE,
      status: 'template_needed',
      occurredAt,
      data,
    };
    return whole(Json.fromText(stringify(notice)));
  },
};
