import { type Filter, filterOf, type Trigger, type WebhookState } from '@hookyard/contracts';

/** The fields of a webhook that decide what it is sent. */
export type RenderSettings = Pick<
  WebhookState,
  'id' | 'trigger' | 'tableField' | 'placeholders' | 'filter' | 'transform' | 'envelope' | 'format'
>;

export interface Shape {
  /** Webhooks with the same key get the same bodies of an event, and so share one rendering. */
  key: string;
  filter: Filter | undefined;
  /** At most how many times rendering goes through an event's data. It is 0 if the data is passed on unread. */
  passes: number;
}

const UNCHANGED: Trigger[] = ['document.processed', 'document.export_failed', 'event'];
const shapes = new WeakMap<RenderSettings, Shape>();

function findShape(webhook: RenderSettings): Shape {
  const { trigger, tableField, placeholders, filter, transform, envelope, format } = webhook;
  const finishing = Number(envelope !== 'none') + { json: 0, text: 1, form: 4 }[format];
  const comparisons = filter === null ? 0 : filter.split('"op"').length - 1;
  return {
    key: JSON.stringify([trigger, tableField, placeholders, filter, transform, envelope, format]),
    filter: filter === null ? undefined : filterOf(filter),
    passes: comparisons + finishing + Number(placeholders.length > 0) + (UNCHANGED.includes(trigger) ? 0 : 2),
  };
}

export function shapeOf(webhook: RenderSettings): Shape {
  let shape = shapes.get(webhook);
  if (!shape) shapes.set(webhook, (shape = findShape(webhook)));
  return shape;
}
