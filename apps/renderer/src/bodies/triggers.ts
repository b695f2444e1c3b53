import { topics, type Trigger, type WebhookSettings } from '@hookyard/contracts';
import { Json, stringify } from '@hookyard/json';
import type { Renderable } from '../events/accepted-event.js';
import { flatten } from './flatten.js';
import { writeArray, writeObject } from './object-writer.js';
import { tableRows } from './table-rows.js';

export interface Body {
  json: Json;
  /** Its place in the table, from 1, if the trigger sends a request for each row. */
  row: number | null;
}

export interface Context extends Renderable, Pick<WebhookSettings, 'tableField'> {
  tableFields: readonly string[];
  maxBodyBytes: number;
}

interface TriggerRule {
  listensTo: (type: string) => boolean;
  /** None, if the table has no rows. */
  bodies: (context: Context & { data: Json }) => Iterable<Body>;
}

const NULL = Json.fromText('null');
const whole = (json: Json): Body[] => [{ json, row: null }];
const isProcessed = (type: string): boolean => type === topics.documentProcessed;

function* rowObjects({
  data,
  tableField,
  tableFields,
  maxBodyBytes,
}: Context & { data: Json }): Generator<Json> {
  for (const row of tableRows(data, tableField ?? '', tableFields)) yield writeObject(row, maxBodyBytes);
}

const RULES: Record<Trigger, TriggerRule> = {
  'document.processed': { listensTo: isProcessed, bodies: ({ data }) => whole(data) },

  'document.processed.flattened': {
    listensTo: isProcessed,
    bodies: ({ data, maxBodyBytes }) => whole(writeObject(flatten(data.members()), maxBodyBytes)),
  },

  'table.processed': {
    listensTo: isProcessed,
    bodies(context) {
      const table = writeArray(rowObjects(context), context.maxBodyBytes);
      return table.elements().next().done ? [] : whole(table);
    },
  },

  'document.template_needed': {
    listensTo: (type) => type === topics.templateNeeded,
    bodies({ event: { mailbox, document, occurredAt }, data }) {
      const notice = {
        event: 'document.template_needed',
        mailbox,
        document,
        status: 'template_needed',
        occurredAt,
        data,
      };
      return whole(Json.fromText(stringify(notice)));
    },
  },
};

export function listensTo({ trigger }: Pick<WebhookSettings, 'trigger'>, type: string): boolean {
  return RULES[trigger].listensTo(type);
}

/** Throws a `RenderError`, perhaps midway, where a body cannot be made. */
export function bodiesOf(trigger: Trigger, context: Context): Iterable<Body> {
  return RULES[trigger].bodies({ ...context, data: context.data ?? NULL });
}
