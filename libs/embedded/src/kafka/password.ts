import { randomBytes } from 'node:crypto';
import type { DataFolder } from '../folder/data-folder.js';
import { SetupError } from '../setup-error.js';

export const KAFKA_USER = 'hookyard';
/** The settings of a client of the embedded broker, in the form that `kcat -F` takes. */
export const KAFKA_CLIENT_FILE = 'kafka.conf';
const PASSWORD_FILE = 'kafka.password';

export async function keptKafkaPassword(folder: DataFolder): Promise<string> {
  const password = await folder.kept(PASSWORD_FILE, () => randomBytes(24).toString('hex'));
  // The password goes into the broker's settings and into Compose files, where other characters have meanings.
  if (/^[\w+/=.-]+$/.test(password)) return password;
  throw new SetupError(
    `${folder.file(PASSWORD_FILE)} may hold only letters, digits and _+/=.-. Delete it, and Hookyard generates a password.`,
  );
}

/** The broker's settings that make both of its listeners ask for the password, by SASL PLAIN. */
export function passwordSettings(password: string): Record<string, string> {
  // The first two options are what the broker signs in with, to itself and to its controller. The third is whom it admits.
  const login = `org.apache.kafka.common.security.plain.PlainLoginModule required username="${KAFKA_USER}" password="${password}" user_${KAFKA_USER}="${password}";`;
  return {
    // The controller's port needs the password too, since whoever reaches it can change or delete any topic.
    'listener.security.protocol.map': 'PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT',
    'sasl.enabled.mechanisms': 'PLAIN',
    'sasl.mechanism.inter.broker.protocol': 'PLAIN',
    'sasl.mechanism.controller.protocol': 'PLAIN',
    'listener.name.plaintext.plain.sasl.jaas.config': login,
    'listener.name.controller.plain.sasl.jaas.config': login,
  };
}

export function writeClientFile(folder: DataFolder, address: string, password?: string): Promise<void> {
  const signIn = [
    'security.protocol=SASL_PLAINTEXT',
    'sasl.mechanism=PLAIN',
    `sasl.username=${KAFKA_USER}`,
    `sasl.password=${password ?? ''}`,
  ];
  const lines = ['# Rewritten at every start.', `bootstrap.servers=${address}`, ...(password ? signIn : [])];
  return folder.write(KAFKA_CLIENT_FILE, lines.join('\n'));
}
