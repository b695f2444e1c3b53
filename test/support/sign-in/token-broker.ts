import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { brokerSettings, findJars, findJava, newClusterId } from '@hookyard/embedded';
import { Broker, freePort, Program, temporaryFolder } from '@hookyard/testing';

const VALIDATORS = { oauth: 'ClusterValidator', iam: 'IamValidator' };

/**
 * A real broker with two OAUTHBEARER listeners over TLS: one takes the issuer's JWTs, and one takes MSK's tokens. It
 * closes a connection that has not signed in again by the end of its token.
 */
export async function startTokenBroker(certificate, issuer) {
  const folder = await temporaryFolder();
  const classPath = [join(await findJars(), '*'), folder].join(delimiter);
  const sources = Object.values(VALIDATORS).map((name) => `test/support/sign-in/${name}.java`);
  const compiling = promisify(execFile)('javac', ['-proc:none', '-cp', classPath, '-d', folder, ...sources]);
  const [broker, controller, oauth, iam] = [
    await freePort(),
    await freePort(),
    await freePort(),
    await freePort(),
  ];
  const base = brokerSettings({ broker, controller }, join(folder, 'data'));
  const listeners = `OAUTH://127.0.0.1:${oauth},IAM://127.0.0.1:${iam}`;
  writeFileSync(join(folder, 'keystore.pem'), `${certificate.tls.key}${certificate.tls.cert}`);
  const properties = {
    ...base,
    listeners: `${base.listeners},${listeners}`,
    'advertised.listeners': `${base['advertised.listeners']},${listeners}`,
    'listener.security.protocol.map': `${base['listener.security.protocol.map']},OAUTH:SASL_SSL,IAM:SASL_SSL`,
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': join(folder, 'keystore.pem'),
    'connections.max.reauth.ms': 3_600_000,
    'sasl.oauthbearer.jwks.endpoint.url': `${issuer}/jwks`,
    'sasl.oauthbearer.expected.issuer': issuer,
    'sasl.oauthbearer.expected.audience': 'kafka',
  };
  for (const [listener, validator] of Object.entries(VALIDATORS))
    Object.assign(properties, {
      [`listener.name.${listener}.sasl.enabled.mechanisms`]: 'OAUTHBEARER',
      [`listener.name.${listener}.oauthbearer.sasl.server.callback.handler.class`]: validator,
      [`listener.name.${listener}.oauthbearer.sasl.jaas.config`]:
        'org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;',
    });
  await Promise.all([compiling, Broker.format(folder, properties, [`--cluster-id=${newClusterId()}`])]);
  // `Broker` would start it without the validators on its class path.
  const flags = [
    ...['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-cp', classPath],
    `-Dlog4j2.configurationFile=${join(folder, 'log4j2.properties')}`,
    `-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=${issuer}/jwks`,
  ];
  const server = new Program(
    [...flags, 'kafka.Kafka', join(folder, 'server.properties')],
    {},
    (await findJava()).program,
  );
  await server.printed(/Kafka Server started/);
  return {
    oauth: `127.0.0.1:${oauth}`,
    iam: `127.0.0.1:${iam}`,
    async stop() {
      await server.stop('SIGKILL');
      rmSync(folder, { recursive: true });
    },
  };
}
