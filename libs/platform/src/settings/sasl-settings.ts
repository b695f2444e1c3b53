import type { KafkaAccess } from '@hookyard/bus';
import type { z } from 'zod';
import type { environment } from './schema.js';

type Settings = z.output<typeof environment>;
type Name = Extract<keyof Settings, `KAFKA_SASL_${string}`>;
type Mechanism = NonNullable<Settings['KAFKA_SASL_MECHANISM']>;

const WITH_PASSWORD = { needs: ['KAFKA_SASL_USERNAME', 'KAFKA_SASL_PASSWORD'] satisfies Name[], takes: [] };

/** The settings that each mechanism cannot do without, and the others that it takes. */
const MECHANISMS: Record<Mechanism, { needs: Name[]; takes: Name[] }> = {
  plain: WITH_PASSWORD,
  'scram-sha-256': WITH_PASSWORD,
  'scram-sha-512': WITH_PASSWORD,
  oauthbearer: {
    needs: ['KAFKA_SASL_OAUTH_TOKEN_URL', 'KAFKA_SASL_OAUTH_CLIENT_ID', 'KAFKA_SASL_OAUTH_CLIENT_SECRET'],
    takes: ['KAFKA_SASL_OAUTH_SCOPE', 'KAFKA_SASL_OAUTH_AUDIENCE', 'KAFKA_SASL_OAUTH_EXTENSIONS'],
  },
  'aws-msk-iam': { needs: [], takes: ['KAFKA_SASL_AWS_REGION'] },
};
const NAMES = new Set(Object.values(MECHANISMS).flatMap(({ needs, takes }) => [...needs, ...takes]));

const MSK_BROKER = /\.kafka(?:-serverless)?\.([a-z\d-]+)\.amazonaws\.com(?:\.cn)?:\d+$/i;

/** The brokers' names come before `AWS_REGION`, which tells where Hookyard runs, and a cluster may be elsewhere. */
function regionOf(settings: Settings): string | undefined {
  const named = settings.KAFKA_BROKERS?.map((broker) => MSK_BROKER.exec(broker)?.[1]).find(Boolean);
  return settings.KAFKA_SASL_AWS_REGION ?? named?.toLowerCase() ?? settings.AWS_REGION;
}

/** Names each SASL setting that is missing, or that the mechanism would leave unused. */
export function* saslFaults(settings: Settings): Generator<string> {
  const mechanism = settings.KAFKA_SASL_MECHANISM;
  const given = [...NAMES].filter((name) => settings[name] !== undefined);
  if (!mechanism) {
    if (given[0]) yield `KAFKA_SASL_MECHANISM is needed with ${given[0]}.`;
    return;
  }
  const { needs, takes } = MECHANISMS[mechanism];
  for (const name of needs) if (!given.includes(name)) yield `${name} is needed with KAFKA_SASL_MECHANISM.`;
  for (const name of given)
    if (!needs.includes(name) && !takes.includes(name))
      yield `${name} is not used with KAFKA_SASL_MECHANISM=${mechanism}. Unset it, or choose another mechanism.`;
  if (mechanism === 'aws-msk-iam' && !regionOf(settings))
    yield 'KAFKA_SASL_AWS_REGION is needed, since neither KAFKA_BROKERS nor AWS_REGION names a region.';
}

/** How to sign in to Kafka, from settings in which `saslFaults` finds nothing. */
export function signInOf(settings: Settings): KafkaAccess['sasl'] {
  const mechanism = settings.KAFKA_SASL_MECHANISM;
  if (!mechanism) return undefined;
  if (mechanism === 'aws-msk-iam') return { mechanism, region: regionOf(settings) as string };
  if (mechanism === 'oauthbearer')
    return {
      mechanism,
      tokenUrl: settings.KAFKA_SASL_OAUTH_TOKEN_URL as string,
      clientId: settings.KAFKA_SASL_OAUTH_CLIENT_ID as string,
      clientSecret: settings.KAFKA_SASL_OAUTH_CLIENT_SECRET as string,
      scope: settings.KAFKA_SASL_OAUTH_SCOPE,
      audience: settings.KAFKA_SASL_OAUTH_AUDIENCE,
      extensions: settings.KAFKA_SASL_OAUTH_EXTENSIONS,
    };
  return {
    mechanism,
    username: settings.KAFKA_SASL_USERNAME as string,
    password: settings.KAFKA_SASL_PASSWORD as string,
  };
}
