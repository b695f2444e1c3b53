import type { Schemas } from '@hookyard/sdk/client';

export type Trigger = Schemas['Webhook']['trigger'];

export const TRIGGERS: Record<Trigger, { label: string; hint: string; needsTables?: true }> = {
  'document.processed': {
    label: 'Document processed',
    hint: "One request with the document's data, exactly as it came.",
  },
  'document.processed.flattened': {
    label: 'Document processed, flattened',
    hint: 'One flat object, with names such as Items.0.sku.',
    needsTables: true,
  },
  'table.processed': {
    label: 'Table processed',
    hint: 'One request with an array: an object for each row of the table.',
    needsTables: true,
  },
  'table.processed.flattened': {
    label: 'Table processed, row by row',
    hint: 'One flat request for each row of the table.',
    needsTables: true,
  },
  'document.template_needed': {
    label: 'Template needed',
    hint: 'A notice that a document could not be processed.',
  },
  'document.export_failed': {
    label: 'Export failed',
    hint: 'A notice that a delivery to another webhook failed for good.',
  },
  event: { label: 'Your own events', hint: 'Events of your own types, such as order.paid.' },
  'webhook.health': {
    label: 'Health of other webhooks',
    hint: 'A notice that another webhook is failing, has recovered or was disabled.',
  },
  task: { label: 'Scraping task', hint: "A task's rows and its end, in ScrapeStorm's format." },
};

export const usesTable = (trigger: Trigger) => trigger.startsWith('table.');
/** Whether it sends events that need no document. */
export const isPlain = (trigger: Trigger) => trigger === 'event' || trigger === 'webhook.health';
export const takesProcessed = (trigger: Trigger) => trigger.includes('.processed');

/**
 * Whether one of a webhook's patterns matches a type. With no pattern, all types match. A `*` stands for all up to the
 * separator that follows it, or at the end for all that is left.
 */
export function takesType(patterns: string[], type: string): boolean {
  const expressionOf = (pattern: string) =>
    pattern.replace(/\*[./:]?|[^\w*]/gu, (found) => {
      if (!found.startsWith('*')) return `\\u{${found.codePointAt(0)?.toString(16)}}`;
      return found === '*' ? '.+' : `[^${found.slice(1)}]+[${found.slice(1)}]`;
    });
  // A star inside a part is refused by the API, and several of those could make the expression very slow.
  const valid = patterns.filter((each) => !/[^./:]\*|\*[^./:]/.test(each));
  return patterns.length === 0 || valid.some((each) => new RegExp(`^${expressionOf(each)}$`, 'u').test(type));
}
