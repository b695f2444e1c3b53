import type { DataFolder } from './folder/data-folder.js';

export type ServerName = 'postgres' | 'kafka';

export const TITLES: Record<ServerName, string> = { postgres: 'Postgres', kafka: 'Kafka' };

export interface Progress {
  report: (line: string) => void;
  signal: AbortSignal;
}

export interface Startup extends Progress {
  folder: DataFolder;
}

export interface Server {
  address: string;
  stop(options?: { discard?: boolean }): Promise<void>;
}
