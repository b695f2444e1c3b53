import type { Database, Migration } from '@hookyard/store';
import type { Type } from '@nestjs/common';
import type { Vault } from '../secrets/vault.js';
import type { Views } from './connect.js';

export interface RestoreTools extends Views {
  database: Database;
  vault: Vault;
}

export interface Service {
  /** Also the name of its Postgres schema. */
  name: string;
  module: Type;
  /** A service with migrations gets a `Database` of its own. */
  migrations?: Migration[];
  /** Takes from Kafka what a restored database lacks of this service's state, and says how many things that was. */
  restore?: (tools: RestoreTools) => Promise<number>;
}
