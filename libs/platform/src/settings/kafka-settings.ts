import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import type { KafkaAccess } from '@hookyard/bus';
import { StartError } from '../process/lifetime.js';
import { signInOf } from './sasl-settings.js';
import { required, type Settings } from './settings.js';

function pemOf(settings: Settings, name: Extract<keyof Settings, `KAFKA_TLS_${string}`>): string | undefined {
  const file = settings[name];
  try {
    const pem = file === undefined ? undefined : readFileSync(file, 'utf8');
    if (pem?.includes('-----BEGIN') === false) throw new Error('it holds none');
    return pem;
  } catch (error) {
    throw new StartError(`${name} must name a file in PEM format: ${(error as Error).message}.`);
  }
}

function checkPair(pair: { cert?: string; key?: string }): void {
  try {
    createSecureContext(pair);
  } catch (error) {
    throw new StartError(
      `KAFKA_TLS_KEY_FILE must hold the key of KAFKA_TLS_CERT_FILE, with no passphrase (${(error as Error).message}).`,
    );
  }
}

export function kafkaAccess(settings: Settings): KafkaAccess {
  const tls = {
    ca: pemOf(settings, 'KAFKA_TLS_CA_FILE'),
    cert: pemOf(settings, 'KAFKA_TLS_CERT_FILE'),
    key: pemOf(settings, 'KAFKA_TLS_KEY_FILE'),
  };
  if (tls.cert) checkPair(tls);
  const sasl = signInOf(settings);
  // MSK takes IAM only over TLS.
  const isTls = settings.KAFKA_TLS || Boolean(tls.ca ?? tls.cert) || sasl?.mechanism === 'aws-msk-iam';
  return {
    brokers: required(settings, 'KAFKA_BROKERS'),
    prefix: settings.HOOKYARD_TOPIC_PREFIX,
    sessionMs: settings.HOOKYARD_KAFKA_SESSION_SECONDS * 1000,
    ssl: isTls ? { ...tls, rejectUnauthorized: true } : undefined,
    sasl,
  };
}
