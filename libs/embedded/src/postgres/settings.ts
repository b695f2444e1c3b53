import { randomBytes } from 'node:crypto';
import type { DataFolder } from '../folder/data-folder.js';
import { LOOPBACK } from '../folder/ports.js';

export const USER = 'hookyard';
export const DATABASE = 'hookyard';
export const PASSWORD_FILE = 'postgres.password';

export const INITDB_ARGUMENTS = ['--encoding=UTF8', '--locale=C', '--auth=scram-sha-256'];

const SETTINGS = {
  fsync: 'on',
  jit: 'off',
  timezone: 'UTC',
  max_connections: '200',
  shared_buffers: '256MB',
  max_wal_size: '2GB',
  // Statements, their parameters and the details of errors can all hold payloads and secrets.
  log_min_error_statement: 'panic',
  log_parameter_max_length: '0',
  log_parameter_max_length_on_error: '0',
  log_error_verbosity: 'terse',
  log_checkpoints: 'off',
  // Hookyard learns from Postgres's output that it is ready, so the output must be in English and not go to a file.
  logging_collector: 'off',
  lc_messages: 'C',
};

export function postgresArguments(more: Record<string, string> = {}): string[] {
  return Object.entries({ ...SETTINGS, ...more }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
}

export function keptPassword(folder: DataFolder): Promise<string> {
  return folder.kept(PASSWORD_FILE, () => randomBytes(24).toString('hex'));
}

export function databaseUrl(password: string, port: number, database = DATABASE): string {
  return `postgres://${USER}:${encodeURIComponent(password)}@${LOOPBACK}:${port}/${database}`;
}
