import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DataFolder, type EmbeddedOptions, startServers } from '@hookyard/embedded';
import type { Environment } from './program.js';

/** The Postgres and the Kafka that a test runs on. */
export interface Servers {
  /** The settings that point Hookyard at them. */
  env: Environment;
  /** Gives them up, with all that the test has stored. */
  release(): Promise<void>;
}

export function temporaryFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), 'hookyard-'));
}

/**
 * Starts new embedded servers in a temporary folder. It starts both, unless the options leave one out. The broker is
 * open, so that a test's own clients need only its address.
 */
export async function startOwnServers(
  options: Partial<Pick<EmbeddedOptions, 'postgres' | 'kafka' | 'report'>> = {},
): Promise<Servers & { folder: DataFolder }> {
  const folder = await DataFolder.open(await temporaryFolder());
  const servers = await startServers({
    folder,
    postgres: true,
    kafka: true,
    kafkaOpen: true,
    report: () => undefined,
    ...options,
  });
  return {
    folder,
    env: { DATABASE_URL: servers.databaseUrl, KAFKA_BROKERS: servers.kafkaBrokers },
    async release() {
      await servers.stop({ discard: true });
      await folder.close();
      await rm(folder.path, { recursive: true, force: true });
    },
  };
}
