import type { Migration } from '@hookyard/store';
import type { Type } from '@nestjs/common';

export interface Service {
  /** Also the name of its Postgres schema. */
  name: string;
  module: Type;
  /** A service with migrations gets a `Database` of its own. */
  migrations?: Migration[];
}
