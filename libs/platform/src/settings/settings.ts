import type { z } from 'zod';
import { StartError } from '../process/lifetime.js';
import { saslFaults } from './sasl-settings.js';
import { environment } from './schema.js';

/** The environment's settings, under the names that the operator knows. */
export type Settings = z.output<typeof environment>;
export const Settings = Symbol('Settings');

/** The settings of each row must be set together, or not at all. */
const TOGETHER: (keyof Settings)[][] = [['KAFKA_TLS_CERT_FILE', 'KAFKA_TLS_KEY_FILE']];

function* unmetNeeds(settings: Settings): Generator<string> {
  if (settings.HOOKYARD_SMTP_URL && !settings.HOOKYARD_MAIL_FROM)
    yield 'HOOKYARD_MAIL_FROM is needed with HOOKYARD_SMTP_URL.';
  if (settings.HOOKYARD_OPERATOR_EMAILS && !settings.HOOKYARD_SMTP_URL)
    yield 'HOOKYARD_SMTP_URL is needed with HOOKYARD_OPERATOR_EMAILS.';
  yield* saslFaults(settings);
  for (const names of TOGETHER) {
    const given = names.find((name) => settings[name] !== undefined);
    if (given)
      for (const name of names) if (settings[name] === undefined) yield `${name} is needed with ${given}.`;
  }
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  // Compose files and shells often leave a variable set but empty.
  const given = Object.entries(env).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()] as const] : [],
  );
  const { data, error } = environment.safeParse(Object.fromEntries(given));
  const faults = data
    ? [...unmetNeeds(data)]
    : error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`);
  if (data && faults.length === 0) return data;
  throw new StartError([...new Set(faults)].join('\n'));
}

export function required<Name extends keyof Settings>(
  settings: Settings,
  name: Name,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value === undefined)
    throw new StartError(`${name} is not set. It is required on servers of your own: see docs/settings.md.`);
  return value;
}

export function retentionMs(settings: Settings): number {
  return settings.HOOKYARD_RETENTION_DAYS * 86_400_000;
}
