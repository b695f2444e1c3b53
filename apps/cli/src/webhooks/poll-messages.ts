import type { Hookyard, Schemas } from '@hookyard/sdk';
import type { Connection } from '../api/connect.js';
import { note, printJsonLine, readerGone } from '../terminal/output.js';

export interface PollOptions {
  limit: number;
  ack?: boolean;
}

/** Resolves once standard output has taken all that was printed, or has failed. */
function flushed(): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write('', resolve)).then(() => new Promise(setImmediate));
}

/** Prints a polling webhook's oldest messages, one a line. */
export async function pollMessages(
  api: Hookyard,
  { id }: Schemas['Webhook'],
  { limit, ack }: Connection & PollOptions,
): Promise<void> {
  const path = { id };
  const { items } = await api.get('/v1/webhooks/{id}/messages', { path, query: { limit } });
  if (items.length === 0) {
    note('No message is waiting.');
    return;
  }
  items.forEach(printJsonLine);
  await flushed();
  if (ack && !readerGone.aborted)
    await api.post('/v1/webhooks/{id}/messages/ack', { path, body: { ids: items.map((item) => item.id) } });
}
