import { type Database, type StreamVersion, streamVersions } from '@hookyard/store';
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
