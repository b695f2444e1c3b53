import { readSettings, type Settings } from '@hookyard/platform';

/**
 * Reads the settings of a command that can run the embedded broker. Without `KAFKA_BROKERS`, the other `KAFKA_` settings
 * are left out, because they describe how to sign in to some other broker.
 */
export function givenSettings(env: NodeJS.ProcessEnv): Settings {
  if (env.KAFKA_BROKERS?.trim()) return readSettings(env);
  return readSettings(Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('KAFKA_'))));
}
