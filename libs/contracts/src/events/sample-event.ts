import { Json, stringify } from '@hookyard/json';
import { DEFAULT_MAILBOX } from '../api/fields.js';
import { Problem } from '../api/problem.js';
import type { CatalogueEntry } from '../catalogue/event-type.js';
import type { Health } from '../records/health-records.js';
import { type Listener, listensTo, patternsOf, typeExpression } from '../registry/trigger.js';
import type { Mailbox } from '../registry/mailbox.js';
import type { WebhookState } from '../registry/webhook.js';
import { EXPORT_FAILED, type EventInput, topicOf } from './event.js';
import { topics } from '../topics.js';
import { exportFailed } from './export-failed.js';
import { readEvent } from './read-event.js';

type Target = Listener & Pick<WebhookState, 'id' | 'channels' | 'tableField' | 'placeholders'>;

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
  const [own = DEFAULT_MAILBOX, ...others] = webhook ? [webhook.mailbox, ...webhook.activeIn] : [];
  const id = named ?? (find(own) ? own : (others[0] ?? own));
  const mailbox = find(id);
  if (!mailbox) throw Problem.unknownMailbox(id);
  return mailbox;
}

/** The catalogue's types that an `event` webhook gets, with the best to try it with first. */
export function typesToTry(listener: Listener, catalogue: readonly CatalogueEntry[]): CatalogueEntry[] {
  if (listener.trigger !== 'event') return [];
  const taken = new RegExp(typeExpression(listener));
  const rank = ({ examples, deprecated }: CatalogueEntry): number =>
    (examples.length > 0 ? 0 : 2) + Number(deprecated);
  return catalogue.filter(({ name }) => taken.test(name)).sort((a, b) => rank(a) - rank(b));
}

/** A made-up event of a type that only Hookyard raises, if the webhook's trigger is one of those. */
function raisedEvent({ id, trigger }: Target, mailbox: string): EventInput | undefined {
  const raised = (data: unknown, document?: string): EventInput => ({
    type: trigger,
    mailbox,
    document,
    data: Json.fromText(stringify(data)),
    task: undefined,
  });
  if (trigger === topics.webhookHealth) {
    const health: Health = {
      id: SAMPLE,
      account: SAMPLE,
      webhook: `wh_${SAMPLE}`,
      label: 'Sample webhook',
      status: 'failing',
      at: new Date().toISOString(),
      detail: 'The endpoint answered 503 Service Unavailable.',
    };
    return raised(health);
  }
  if (trigger !== EXPORT_FAILED) return undefined;
  return raised(
    exportFailed({ mailbox, document: SAMPLE, id: `dlv_${SAMPLE}`, webhook: id }, 'http_status'),
    SAMPLE,
  );
}

/**
 * An event to try a webhook with: the one given, with what it leaves out taken from the catalogue or made up. Throws a 422
 * at `/event`.
 */
export function sampleEvent(
  given: Json | undefined,
  webhook: Target,
  mailbox: string,
  catalogue: readonly CatalogueEntry[],
): EventInput {
  const raised = raisedEvent(webhook, mailbox);
  if (raised && given)
    throw Problem.field('/event', `Hookyard raises ${raised.type} itself, so it takes no sample.`);
  if (raised) return raised;
  const known = typesToTry(webhook, catalogue);
  const type = given?.find('type')?.content ?? known[0]?.name ?? sampleType(webhook);
  const [example] = known.find(({ name }) => name === type)?.examples ?? [];
  const own =
    topicOf(type) === topics.taskReported ? { task: TASK } : { document: example ? undefined : SAMPLE };
  const fields = {
    type,
    mailbox,
    channels: webhook.channels,
    ...own,
    data: example ?? sampleData(type, webhook),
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
