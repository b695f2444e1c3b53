import { retryDelays } from '@hookyard/contracts';
import { isRange } from '@hookyard/endpoint';
import { z } from 'zod';
import { StartError } from '../process/lifetime.js';

const MIB = 2 ** 20;

function whole(min: number, max: number): z.ZodCoercedNumber {
  const help = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number(help).int(help).min(min, help).max(max, help);
}

function url(protocol: RegExp, example: string): z.ZodURL {
  return z.url({ protocol, error: `must be a URL such as ${example}` });
}

const list = z.string().transform((text) => text.split(/[\s,]+/).filter((item) => item !== ''));
const key = z
  .string()
  .regex(
    /^[!-~]{16,}$/,
    'must be 16 or more ASCII characters with no space; `openssl rand -hex 32` makes one',
  );

const environment = z.object({
  HOOKYARD_HOST: z.string().default('127.0.0.1'),
  HOOKYARD_PORT: whole(0, 65_535).default(8080),
  HOOKYARD_PUBLIC_URL: url(/^https?$/, 'https://hooks.example.com').optional(),
  HOOKYARD_DATA_DIR: z.string().default('.hookyard'),
  HOOKYARD_OPERATOR_KEY: key.optional(),
  HOOKYARD_ENCRYPTION_KEY: key.optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  KAFKA_BROKERS: list
    .pipe(z.array(z.string().regex(/^[^/:]+:\d+$/, 'must be a list of host:port')).min(1))
    .optional(),
  HOOKYARD_KAFKA_PORT: whole(1, 65_535).optional(),
  HOOKYARD_KAFKA_PARTITIONS: whole(1, 1000).default(6),
  HOOKYARD_ALLOW_TARGETS: list
    .pipe(z.array(z.string().refine(isRange, 'must be a list of CIDR ranges, such as 10.1.0.0/16')))
    .default([]),
  HOOKYARD_RETRY_DELAYS: list
    .transform((items) => items.map(Number))
    .refine(
      (delays) => retryDelays.safeParse(delays).success,
      'must be a list of seconds, such as 60,240,540',
    )
    .default([60, 240, 540, 960, 1500]),
  HOOKYARD_EGRESS_PROXY: url(/^https?$/, 'http://user:password@proxy.example.com:3128').optional(),
  HOOKYARD_EGRESS_IPS: list
    .pipe(z.array(z.string().refine(isRange, 'must be a list of addresses or CIDR ranges')))
    .default([]),
  HOOKYARD_CA_FILE: z.string().optional(),
  HOOKYARD_SMTP_URL: url(/^smtps?$/, 'smtps://user:password@mail.example.com').optional(),
  HOOKYARD_MAIL_FROM: z
    .string()
    .includes('@', 'must be an address, such as "Hookyard <hooks@example.com>"')
    .optional(),
  HOOKYARD_MAIL_QUIET_SECONDS: whole(1, 3600).default(5),
  HOOKYARD_RETENTION_DAYS: whole(1, 36_500).default(30),
  HOOKYARD_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error')
    .default('info'),
  HOOKYARD_MAX_EVENT_BYTES: whole(1024, 32 * MIB).default(5 * MIB),
  HOOKYARD_MAX_DEPTH: whole(2, 1000).default(128),
  HOOKYARD_MAX_BATCH_EVENTS: whole(1, 100_000).default(1000),
  HOOKYARD_MAX_BATCH_BYTES: whole(1024, 64 * MIB).default(16 * MIB),
  HOOKYARD_MAX_BODY_BYTES: whole(1024, 48 * MIB).default(16 * MIB),
  HOOKYARD_MAX_FANOUT_DELIVERIES: whole(1, 100_000).default(10_000),
  HOOKYARD_MAX_FANOUT_BYTES: whole(1024, 256 * MIB).default(64 * MIB),
});

/** The environment's settings, under the names that the operator knows. */
export type Settings = z.output<typeof environment>;
export const Settings = Symbol('Settings');

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  // Compose files and shells often leave a variable set but empty.
  const given = Object.entries(env).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()] as const] : [],
  );
  const result = environment
    .refine((set) => !set.HOOKYARD_SMTP_URL || set.HOOKYARD_MAIL_FROM, {
      path: ['HOOKYARD_MAIL_FROM'],
      error: 'is needed with HOOKYARD_SMTP_URL',
    })
    .safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`);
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
