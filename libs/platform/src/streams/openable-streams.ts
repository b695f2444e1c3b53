import { type Database, type StreamVersion, streamVersions } from '@hookyard/store';
import type { Vault } from '../secrets/vault.js';
import { checkEncryptionKey } from '../start/connect.js';

/** A service's streams as Postgres has them. It refuses to go on with a key that cannot open them. */
export async function openableStreams(database: Database, vault: Vault): Promise<StreamVersion[]> {
  const stored = await streamVersions(database, database.schema);
  checkEncryptionKey(
    vault,
    stored.flatMap(({ sealed }) => (sealed === null ? [] : [{ sealed }])),
  );
  return stored;
}
