import { Json, stringify } from '@hookyard/json';
import { Problem } from '../api/problem.js';
import { type Listener, listensTo, patternsOf } from '../registry/trigger.js';
import type { Mailbox } from '../registry/mailbox.js';
import type { WebhookState } from '../registry/webhook.js';
import { EXPORT_FAILED, type EventInput, topicOf } from './event.js';
import { topics } from '../topics.js';
import { exportFailed } from './export-failed.js';
import { readEvent } from './read-event.js';

type Target = Listener & Pick<WebhookState, 'id' | 'tableField' | 'placeholders'>;

export const SAMPLE = 'sample';
const ROWS = Json.fromText('[{"sku":"A","total":7.00},{"sku":"B","total":12.50}]');
const TASK = { id: 1, name: 'Sample task', urls: ['https://example.com/'] };

/** A type that the webhook listens to. */
export function sampleType(listener: Listener): string {
  const [pattern = '*'] = patternsOf(listener);
  return (pattern === '*' ? '*.event' : pattern).replaceAll('*', SAMPLE);
}

/** An invoice that has the webhook's table, and a value for each of its placeholders. */
function sampleData(type: string, { tableField, placeholders }: Target): unknown {
  if (topicOf(type) === topics.taskReported) return type === 'task.data' ? ROWS : undefined;
  const filled = Object.fromEntries(placeholders.map((field) => [field, SAMPLE]));
  return { ...filled, number: '1001', total: Json.fromText('19.50'), [tableField ?? 'Items']: ROWS };
}

/** The mailbox of a preview or a test. It throws a 422 if there is none, or if the call chose its event in two ways. */
export function sampleMailbox(
  fields: { mailbox?: string; logged?: object },
  sample: Json | undefined,
  webhook: Pick<WebhookState, 'mailbox' | 'activeIn'> | undefined,
  find: (id: string) => Mailbox | undefined,
): Mailbox {
  if (sample && fields.logged)
    throw Problem.field('/logged', 'Give a sample event or a logged one, not both.');
  const inSample = sample?.find('mailbox');
  const named = fields.mailbox ?? (inSample?.kind === 'null' ? undefined : inSample?.content);
  // The mailbox that a webhook was created in may have been deleted since.
  const [own, ...others] = webhook ? [webhook.mailbox, ...webhook.activeIn] : [];
  const id = named ?? (own === undefined || find(own) ? own : (others[0] ?? own));
  if (id === undefined) throw Problem.field('/mailbox', 'Name a saved webhook, or a mailbox for the draft.');
  const mailbox = find(id);
  if (!mailbox) throw Problem.unknownMailbox(id);
  return mailbox;
}

/** An event to try a webhook with: the one given, with what it leaves out filled in. Throws a 422 at `/event`. */
export function sampleEvent(given: Json | undefined, webhook: Target, mailbox: string): EventInput {
  if (webhook.trigger === EXPORT_FAILED) {
    if (given)
      throw Problem.field('/event', `Hookyard raises ${EXPORT_FAILED} itself, so it takes no sample.`);
    const notice = exportFailed(
      { mailbox, document: SAMPLE, id: `dlv_${SAMPLE}`, webhook: webhook.id },
      'http_status',
    );
    return {
      type: EXPORT_FAILED,
      mailbox,
      document: SAMPLE,
      data: Json.fromText(stringify(notice)),
      task: undefined,
    };
  }
  const type = given?.find('type')?.content ?? sampleType(webhook);
  const own = topicOf(type) === topics.taskReported ? { task: TASK } : { document: SAMPLE };
  const fields = {
    type,
    mailbox,
    ...own,
    data: sampleData(type, webhook),
    ...Object.fromEntries(given?.members() ?? []),
  };
  try {
    const event = readEvent(Json.fromText(stringify(fields)));
    if (listensTo(webhook, event.type)) return event;
    throw Problem.field('/type', `This webhook's trigger does not take ${event.type} events.`);
  } catch (error) {
    throw error instanceof Problem ? error.under('/event') : error;
  }
}
