import { Problem, type WebhookState } from '@hookyard/contracts';

type Shaped = Pick<
  WebhookState,
  'trigger' | 'format' | 'envelope' | 'batch' | 'placeholders' | 'destination'
>;

/** Each rule names the field at fault, says when it is, and why. */
const RULES: [pointer: string, isBroken: (webhook: Shaped) => boolean, detail: string][] = [
  [
    '/format',
    ({ trigger, format }) => trigger === 'task' && format !== 'json',
    "The task trigger sends ScrapeStorm's JSON, so it takes no other format.",
  ],
  [
    '/envelope',
    ({ trigger, envelope }) => trigger === 'task' && envelope !== 'none',
    "The task trigger sends ScrapeStorm's JSON, so it takes no envelope.",
  ],
  [
    '/batch',
    ({ trigger, batch }) => trigger === 'task' && batch !== null,
    "The task trigger sends ScrapeStorm's JSON, so it takes no batch.",
  ],
  [
    '/envelope',
    ({ format, envelope }) => format === 'text' && envelope !== 'none',
    'Bare text has no place for an envelope. Choose the format json, or no envelope.',
  ],
  [
    '/envelope',
    ({ format, envelope }) => format === 'form' && envelope === 'cloudevents',
    'A CloudEvent is JSON. Choose the format json, or another envelope.',
  ],
  [
    '/batch',
    ({ format, batch }) => format !== 'json' && batch !== null,
    'A batch is a JSON array. Choose the format json, or no batch.',
  ],
  [
    '/batch',
    ({ placeholders, batch }) => placeholders.length > 0 && batch !== null,
    "A batch goes to one URL, and this URL's placeholders give each event its own. Remove them, or the batch.",
  ],
  [
    '/batch',
    ({ destination, batch }) => destination?.type === 'poll' && batch !== null,
    'Polling gives many messages at once by itself, so it takes no batch.',
  ],
  [
    '/batch/maxBytes',
    ({ destination, batch }) => destination?.type === 'sqs' && (batch?.maxBytes ?? 0) > 1_000_000,
    'Must be at most 1000000, so that a batch and its attributes fit in a message of SQS.',
  ],
];

/** Refuses a format, an envelope or a batch that does not go with the webhook's other settings. */
export function checkShapes(webhook: Shaped): void {
  for (const [pointer, isBroken, detail] of RULES)
    if (isBroken(webhook)) throw Problem.field(pointer, detail);
}
