import { randomUUID } from 'node:crypto';
import { ExactJson, type Hookyard, HookyardError } from '@hookyard/sdk';
import { abridged, exitCodeOf, Failure, isOutage } from '../terminal/failure.js';
import { counted, note, report } from '../terminal/output.js';
import { Progress } from '../terminal/progress.js';
import { faultAt, type Item, itemsOf, placeOf, withDefaults } from './items.js';
import { readSources } from './sources.js';

export interface SendOptions {
  mailbox?: string;
  type?: string;
  idempotencyKey?: string;
  json?: boolean;
}

const BATCH_EVENTS = 1000;
const BATCH_BYTES = 4 * 2 ** 20;

/** Never empty: an event that is larger than a batch goes alone. */
function batchAt(items: Item[], start: number, most: number): Item[] {
  let bytes = 0;
  return items
    .slice(start, start + most)
    .filter(({ json }, index) => (bytes += json.bytes.length) <= BATCH_BYTES || index === 0);
}

function faultsIn({ errors, detail, status }: HookyardError, batch: Item[]): string[] {
  if (errors.length === 0) return [status === 413 && batch[0] ? `${placeOf(batch[0])}: ${detail}` : detail];
  return errors.map((fault) => {
    const [, index, pointer = ''] = /^\/(\d+)(.*)$/s.exec(fault.pointer) ?? [];
    const item = batch[Number(index)];
    return item ? faultAt(item, { pointer, detail: fault.detail }) : fault.detail;
  });
}

/** Says how far it got, and how to go on without sending anything twice. */
function stopped(error: HookyardError, batch: Item[], accepted: number, key: string): Failure {
  const again = `To go on, run it again on the same events with --idempotency-key ${key}`;
  const sent = `${counted(accepted, 'event')} before ${batch[0] ? placeOf(batch[0]) : 'it'} went in.`;
  // Only a refusal proves that the batch was not kept.
  const isInDoubt = error.status >= 500 || (error.status >= 200 && error.status < 300) || isOutage(error);
  const outcome = isInDoubt
    ? [
        `${accepted > 0 ? `${sent} ` : ''}Of the next ${counted(batch.length, 'event')}, any may have gone in.`,
        again,
      ]
    : accepted > 0
      ? [sent, again]
      : ['Nothing was sent.'];
  return new Failure([...abridged(faultsIn(error, batch)), ...outcome], exitCodeOf(error));
}

async function sendAll(api: Hookyard, items: Item[], key: string, progress: Progress): Promise<string[]> {
  const ids: string[] = [];
  for (let most = BATCH_EVENTS; ids.length < items.length;) {
    const batch = batchAt(items, ids.length, most);
    try {
      ids.push(...(await api.sendBatch(batch.map(({ json }) => new ExactJson(json.text)))).ids);
      progress.show(ids.length, items.length);
    } catch (error) {
      if (!(error instanceof HookyardError)) throw error;
      // This installation, or its proxy, takes less at once.
      const isTooMuch = error.status === 413 && error.errors.length === 0 && batch.length > 1;
      if (!isTooMuch) throw stopped(error, batch, ids.length, key);
      most = Math.ceil(batch.length / 2);
    }
  }
  return ids;
}

export async function send(api: Hookyard, patterns: string[], options: SendOptions): Promise<void> {
  const { mailbox, type } = options;
  const key = options.idempotencyKey || randomUUID();
  const sources = await readSources(patterns);
  const items = sources.flatMap((source) => {
    const found = itemsOf(source);
    if (found.length === 0) note(`There is no event in ${source.name}.`);
    return found;
  });
  if (items.length === 0) throw new Failure('Nothing was sent.');
  // Ids go by position, and not by batch, so that they hold however the batches fall.
  items.forEach(
    (item, index) => (item.json = withDefaults(item.json, { id: `${key}:${index}`, mailbox, type })),
  );
  // The API takes one batch whole or not at all. Several are checked first, so that a bad event stops them all.
  if (batchAt(items, 0, BATCH_EVENTS).length < items.length) {
    const faults = (await import('./check-items.js')).faultsOf(items);
    if (faults.length > 0) throw new Failure([...abridged(faults), 'Nothing was sent.']);
  }
  const progress = new Progress('Sent');
  const ids = await sendAll(api, items, key, progress).finally(() => progress.end());
  report(
    options,
    { ids },
    `Sent ${counted(ids.length, 'event')}${ids.length === 1 ? `: ${ids.join()}` : '.'}`,
  );
}
