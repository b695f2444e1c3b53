import { join, resolve } from 'node:path';
import type { ServerName } from '../server.js';
import { messageOf, SetupError } from '../setup-error.js';
import { readIfPresent } from './files.js';

/** This file holds the `Addresses` for as long as the servers run. */
export const ADDRESSES_FILE = 'addresses.json';

export interface Addresses {
  databaseUrl?: string;
  kafkaBrokers?: string;
  /** The password of `KAFKA_USER`, for SASL PLAIN. It is absent if the broker is open. */
  kafkaPassword?: string;
}

export interface InspectedFolder {
  path: string;
  read(name: string): Promise<string | undefined>;
  /** Whether this server was ever started on this folder. */
  has(server: ServerName): Promise<boolean>;
  /**
   * The servers' addresses. They are valid only while another process holds the folder's lock, because a killed process
   * leaves the file behind.
   */
  addresses(): Promise<Addresses | undefined>;
}

const KEPT_PORT: Record<ServerName, string> = { postgres: 'postgres.port', kafka: 'kafka-controller.port' };

/** Reads a data folder without making it or taking its lock. */
export function inspectFolder(dir: string): InspectedFolder {
  const path = resolve(dir);
  const read = (name: string): Promise<string | undefined> =>
    readIfPresent(join(path, name)).catch((error: unknown) => {
      throw new SetupError(`Cannot read ${path} (${messageOf(error)}). Run this as the user who owns it.`);
    });
  return {
    path,
    read,
    has: async (server) => (await read(KEPT_PORT[server])) !== undefined,
    addresses: () =>
      read(ADDRESSES_FILE).then((text) => (text ? (JSON.parse(text) as Addresses) : undefined)),
  };
}
