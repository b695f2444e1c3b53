import { type Database, type NamedStream, type StreamVersion, streamVersions } from '@hookyard/store';
import type { Vault } from '../secrets/vault.js';
import { checkEncryptionKey } from '../start/connect.js';

/**
 * Reads the versions of a service's streams from Postgres. It throws a `StartError` if the vault cannot decrypt their
 * secrets.
 */
export async function openableStreams(database: Database, vault: Vault): Promise<StreamVersion[]> {
  const stored = await streamVersions(database, database.schema);
  checkEncryptionKey(
    vault,
    stored.flatMap(({ sealed }) => (sealed === null ? [] : [{ sealed }])),
  );
  return stored;
}

/**
 * The changes in a view that are later than what the store has. The view is read first, so that a change which another
 * process makes meanwhile is not among them.
 */
export async function laterChanges<Change extends { version: number }>(
  { database, vault }: { database: Database; vault: Vault },
  latest: ReadonlyMap<string, Change>,
  keyOf: (stream: NamedStream) => string,
): Promise<{ change: Change; stored: StreamVersion | undefined }[]> {
  const announced = [...latest];
  const streams = new Map((await openableStreams(database, vault)).map((stream) => [keyOf(stream), stream]));
  return announced
    .map(([key, change]) => ({ change, stored: streams.get(key) }))
    .filter(({ change, stored }) => change.version > (stored?.version ?? 0));
}
