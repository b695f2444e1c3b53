import { streamKey } from '@hookyard/contracts';
import { openableStreams, type RestoreTools } from '@hookyard/platform';
import { adoptStream } from '@hookyard/store';
import { SCHEMA } from './stores.js';

/** Takes the changes since the backup from `registry.changed`, which has each stream's state but not its history. */
export async function restore({ database, view, vault }: RestoreTools): Promise<string> {
  const stored = new Map(
    (await openableStreams(database, vault)).map((stream) => [streamKey(stream), stream.version]),
  );
  const later = [...view.latest].filter(([key, { version }]) => version > (stored.get(key) ?? 0));
  for (const [, change] of later) await adoptStream(database, SCHEMA, change);
  return `Accounts, keys, mailboxes and webhooks taken from Kafka: ${later.length}.`;
}
