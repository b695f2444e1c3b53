import { pbkdf2Sync } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brokerSettings, newClusterId } from '@hookyard/embedded';
import { Broker, freePort, temporaryFolder } from '@hookyard/testing';
import { Kafka, logLevel } from 'kafkajs';

export const PASSWORD = 'a pass=word, with $igns';

/**
 * A real broker as a company runs one: TLS, SASL and an authorizer that denies by default. Each of `users` signs in
 * with PASSWORD by any mechanism. The plain listener is its owner's, and `astray` advertises an address that is not its own.
 */
export async function startSecuredBroker(certificate, users) {
  const folder = await temporaryFolder();
  const [broker, controller, sasl, mutual, astray] = [
    await freePort(),
    await freePort(),
    await freePort(),
    await freePort(),
    await freePort(),
  ];
  const base = brokerSettings({ broker, controller }, join(folder, 'data'));
  const listeners = `SASL_SSL://127.0.0.1:${sasl},SSL://127.0.0.1:${mutual}`;
  const login = (mechanism, module, options = '') => ({
    [`listener.name.sasl_ssl.${mechanism}.sasl.jaas.config`]: `org.apache.kafka.common.security.${module} required ${options};`,
  });
  writeFileSync(join(folder, 'keystore.pem'), `${certificate.tls.key}${certificate.tls.cert}`);
  const properties = {
    ...base,
    listeners: `${base.listeners},${listeners},ASTRAY://127.0.0.1:${astray}`,
    'advertised.listeners': `${base['advertised.listeners']},${listeners},ASTRAY://127.0.0.2:${astray}`,
    'listener.security.protocol.map': `${base['listener.security.protocol.map']},SASL_SSL:SASL_SSL,SSL:SSL,ASTRAY:PLAINTEXT`,
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': join(folder, 'keystore.pem'),
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': certificate.file,
    'ssl.client.auth': 'required',
    'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-512',
    ...login('plain', 'plain.PlainLoginModule', users.map((user) => `user_${user}="${PASSWORD}"`).join(' ')),
    ...login('scram-sha-512', 'scram.ScramLoginModule'),
    'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
    'super.users': 'User:ANONYMOUS',
  };
  const salt = Buffer.from('seeded salt');
  const salted = pbkdf2Sync(PASSWORD, salt, 4096, 64, 'sha512').toString('base64');
  const scram = users.map(
    (user) =>
      `--add-scram=SCRAM-SHA-512=[name=${user},iterations=4096,salt="${salt.toString('base64')}",saltedpassword="${salted}"]`,
  );
  const server = await Broker.format(folder, properties, [`--cluster-id=${newClusterId()}`, ...scram]);
  await server.start();
  const owner = new Kafka({
    brokers: [`127.0.0.1:${broker}`],
    logLevel: logLevel.NOTHING,
    connectionTimeout: 30_000,
  });
  const admin = owner.admin();
  await admin.connect();
  return {
    admin,
    plain: `127.0.0.1:${broker}`,
    sasl: `127.0.0.1:${sasl}`,
    mutual: `127.0.0.1:${mutual}`,
    astray: `127.0.0.1:${astray}`,
    async stop() {
      await admin.disconnect();
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
