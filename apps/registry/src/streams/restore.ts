import { streamKey } from '@hookyard/contracts';
import { laterChanges, type RestoreTools, type StoreTools } from '@hookyard/platform';
import { adoptStream } from '@hookyard/store';
import { SCHEMA } from './stores.js';

export async function lacksChanges(tools: StoreTools): Promise<boolean> {
  await tools.view.sync();
  return (await laterChanges(tools, tools.view.latest, streamKey)).length > 0;
}

/** Takes the changes that the database lacks from `registry.changed`, which has each stream's state but not its history. */
export async function restore(tools: RestoreTools): Promise<string> {
  const later = await laterChanges(tools, tools.view.latest, streamKey);
  for (const { change } of later) await adoptStream(tools.database, SCHEMA, change);
  return `Accounts, keys, mailboxes, webhooks and event types taken from Kafka: ${later.length}.`;
}
