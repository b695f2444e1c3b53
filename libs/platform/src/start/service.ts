import type { Database, Entity, Migration } from '@hookyard/store';
import type { LinkView, RegistryView } from '@hookyard/views';
import type { Type } from '@nestjs/common';
import type { Vault } from '../secrets/vault.js';
import type { Settings } from '../settings/settings.js';
import type { Rereading } from '../streams/read-again.js';

/** What a process has read of the registry's and the links' topics. */
export interface Views {
  view: RegistryView;
  links: LinkView;
}

export interface StoreTools extends Views {
  database: Database;
  vault: Vault;
}

export interface RestoreTools extends StoreTools, Rereading {
  settings: Settings;
  /** A time before the database's last write. */
  since: number;
}

export interface Service {
  /** This is also the name of the service's Postgres schema. */
  name: string;
  module: Type;
  /** A service with migrations gets a `Database` of its own. */
  migrations?: Migration[];
  /** The tables that the service uses through `Sql.withRepository`, each made by `defineEntity`. */
  entities?: Entity[];
  /**
   * After a database has gone back in time, fills in from Kafka what this service's tables lack. It returns a sentence
   * that reports what it did.
   */
  restore?: (tools: RestoreTools) => Promise<string>;
  /** Whether its consumer only stores what it reads, and so makes up for lost writes by reading its topics again. */
  readsAgain?: boolean;
  /** For a service with an event store: whether Kafka has later changes than the database. `restore` takes those. */
  lacksChanges?: (tools: StoreTools) => Promise<boolean>;
}
