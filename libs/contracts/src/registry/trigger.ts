import { z } from 'zod';
import { EXPORT_FAILED } from '../events/event.js';
import { topics } from '../topics.js';

export const trigger = z.enum([
  'document.processed',
  'document.processed.flattened',
  'table.processed',
  'table.processed.flattened',
  'document.template_needed',
  'document.export_failed',
  'task',
  'event',
]);
export type Trigger = z.infer<typeof trigger>;

export const eventTypePattern = z
  .string()
  .trim()
  .max(128)
  .regex(
    /^(\*|(\*|[\w-]+)(\.(\*|[\w-]+))+)$/,
    'Must be a dotted name, in which * may stand for a whole part: order.paid, order.* or *.',
  );

const BUILT_IN_TYPES: Record<Exclude<Trigger, 'event'>, string[]> = {
  'document.processed': [topics.documentProcessed],
  'document.processed.flattened': [topics.documentProcessed],
  'table.processed': [topics.documentProcessed],
  'table.processed.flattened': [topics.documentProcessed],
  'document.template_needed': [topics.templateNeeded],
  'document.export_failed': [EXPORT_FAILED],
  task: ['task.data', 'task.finished'],
};

export interface Listener {
  trigger: Trigger;
  eventTypes: string[] | null;
}

/** The event types that a webhook gets, as patterns. */
export function patternsOf(listener: Listener): string[] {
  return listener.trigger === 'event' ? (listener.eventTypes ?? ['*']) : BUILT_IN_TYPES[listener.trigger];
}

/** A `*` stands for one part, or at the end for all that is left. */
function expressionOf(patterns: string[]): string {
  const each = patterns.map((pattern) =>
    pattern.replaceAll('.', '\\.').replace(/\*$/, '.+').replaceAll('*', '[^.]+'),
  );
  return `(?:${each.join('|')})$`;
}

const NOT_A_BUILT_IN_TYPE = `(?!${expressionOf([...new Set(Object.values(BUILT_IN_TYPES).flat())])})`;

/** A regular expression for the event types that a webhook gets. It means the same to JavaScript and to Postgres. */
export function typeExpression(listener: Listener): string {
  return `^${listener.trigger === 'event' ? NOT_A_BUILT_IN_TYPE : ''}${expressionOf(patternsOf(listener))}`;
}

export function listensTo(listener: Listener, type: string): boolean {
  return new RegExp(typeExpression(listener)).test(type);
}

export function usesTable(name: Trigger): boolean {
  return name.startsWith('table.');
}
