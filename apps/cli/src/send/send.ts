import { randomUUID } from 'node:crypto';
import { ExactJson, type Hookyard, HookyardError } from '@hookyard/sdk';
import { abridged, exitCodeOf, Failure, isOutage } from '../terminal/failure.js';
import { counted, note, report } from '../terminal/output.js';
import { Progress } from '../terminal/progress.js';
import { describeError, type InputEvent, eventsOf, locationOf, withDefaults } from './input-events.js';
import { readSources } from './sources.js';

export interface SendOptions {
  mailbox?: string;
  type?: string;
  idempotencyKey?: string;
  json?: boolean;
}

const BATCH_EVENTS = 1000;
const BATCH_BYTES = 4 * 2 ** 20;

/** The next batch from `start`. It is never empty: an event that is larger than a batch is sent alone. */
function batchAt(events: InputEvent[], start: number, maxEvents: number): InputEvent[] {
  let bytes = 0;
  return events
    .slice(start, start + maxEvents)
    .filter(({ json }, index) => (bytes += json.bytes.length) <= BATCH_BYTES || index === 0);
}

function describeRefusal({ errors, detail, status }: HookyardError, batch: InputEvent[]): string[] {
  if (errors.length === 0)
    return [status === 413 && batch[0] ? `${locationOf(batch[0])}: ${detail}` : detail];
  return errors.map((fieldError) => {
    const [, index, pointer = ''] = /^\/(\d+)(.*)$/s.exec(fieldError.pointer) ?? [];
    const event = batch[Number(index)];
    return event ? describeError(event, { pointer, detail: fieldError.detail }) : fieldError.detail;
  });
}

/** A failure that says how many events were accepted, and how to resume without sending any twice. */
function failureWithProgress(
  error: HookyardError,
  batch: InputEvent[],
  accepted: number,
  key: string,
): Failure {
  const howToResume = `To go on, run it again on the same events with --idempotency-key ${key}`;
  const sent = `${counted(accepted, 'event')} before ${batch[0] ? locationOf(batch[0]) : 'it'} went in.`;
  // Only a refusal proves that the batch was not stored. After a server error or an unreadable answer, it may have
  // been.
  const mayBeAccepted = error.status >= 500 || (error.status >= 200 && error.status < 300) || isOutage(error);
  const outcome = mayBeAccepted
    ? [
        `${accepted > 0 ? `${sent} ` : ''}Of the next ${counted(batch.length, 'event')}, any may have gone in.`,
        howToResume,
      ]
    : accepted > 0
      ? [sent, howToResume]
      : ['Nothing was sent.'];
  return new Failure([...abridged(describeRefusal(error, batch)), ...outcome], exitCodeOf(error));
}

async function sendAll(
  api: Hookyard,
  events: InputEvent[],
  key: string,
  progress: Progress,
): Promise<string[]> {
  const ids: string[] = [];
  for (let maxEvents = BATCH_EVENTS; ids.length < events.length;) {
    const batch = batchAt(events, ids.length, maxEvents);
    try {
      ids.push(...(await api.sendBatch(batch.map(({ json }) => new ExactJson(json.text)))).ids);
      progress.show(ids.length, events.length);
    } catch (error) {
      if (!(error instanceof HookyardError)) throw error;
      // The installation, or a proxy before it, has a lower limit on a request's size, so the batch is halved.
      const isBatchTooLarge = error.status === 413 && error.errors.length === 0 && batch.length > 1;
      if (!isBatchTooLarge) throw failureWithProgress(error, batch, ids.length, key);
      maxEvents = Math.ceil(batch.length / 2);
    }
  }
  return ids;
}

export async function send(api: Hookyard, patterns: string[], options: SendOptions): Promise<void> {
  const { mailbox, type } = options;
  const key = options.idempotencyKey || randomUUID();
  const sources = await readSources(patterns);
  const events = sources.flatMap((source) => {
    const found = eventsOf(source);
    if (found.length === 0) note(`There is no event in ${source.name}.`);
    return found;
  });
  if (events.length === 0) throw new Failure('Nothing was sent.');
  // An event's id comes from its position in the whole input, so that a second run gives the same ids with any batch
  // size.
  events.forEach(
    (event, index) => (event.json = withDefaults(event.json, { id: `${key}:${index}`, mailbox, type })),
  );
  // The API accepts one batch whole or not at all. Input that needs several batches is validated here first, so that
  // one bad event stops all of them.
  if (batchAt(events, 0, BATCH_EVENTS).length < events.length) {
    const errors = (await import('./validate.js')).validationErrorsOf(events);
    if (errors.length > 0) throw new Failure([...abridged(errors), 'Nothing was sent.']);
  }
  const progress = new Progress('Sent');
  const ids = await sendAll(api, events, key, progress).finally(() => progress.end());
  report(
    options,
    { ids },
    `Sent ${counted(ids.length, 'event')}${ids.length === 1 ? `: ${ids.join()}` : '.'}`,
  );
}
