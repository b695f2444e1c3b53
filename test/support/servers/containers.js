import { randomBytes } from 'node:crypto';
import { databaseUrl, kafkaService, newClusterId, postgresService } from '@hookyard/embedded';
import { freePort } from '@hookyard/testing';
import { GenericContainer, getContainerRuntimeClient, Wait } from 'testcontainers';

const START_MS = 300_000;

/** Turns a Compose service of the embedded servers into a container, with the same image, settings and ports. */
function containerOf({ image, command = [], environment, ports, healthcheck }) {
  const published = ports.map((mapping) => {
    const [, host, container] = mapping.split(':').map(Number);
    return { host, container };
  });
  return new GenericContainer(image)
    .withCommand(command)
    .withEnvironment(environment)
    .withExposedPorts(...published)
    .withSharedMemorySize(256 * 1024 * 1024)
    .withHealthCheck({ test: healthcheck.test, interval: 1000, retries: START_MS / 1000 })
    .withWaitStrategy(Wait.forHealthCheck())
    .withStartupTimeout(START_MS);
}

export const engineAnswers = () => getContainerRuntimeClient().then(Boolean, () => false);

/** Starts Postgres and Kafka with Testcontainers. The engine must publish its ports on this machine's loopback. */
export async function startContainers() {
  const password = randomBytes(24).toString('hex');
  const [port, broker, controller] = [await freePort(), await freePort(), await freePort()];
  // If only one of them starts, Testcontainers' reaper removes it when this process ends.
  const containers = await Promise.all(
    [postgresService(port, password), kafkaService({ broker, controller }, newClusterId())].map((service) =>
      containerOf(service).start(),
    ),
  );
  return {
    env: { DATABASE_URL: databaseUrl(password, port), KAFKA_BROKERS: `127.0.0.1:${broker}` },
    async release() {
      await Promise.all(containers.map((container) => container.stop()));
    },
  };
}
