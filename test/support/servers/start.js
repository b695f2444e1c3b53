// Jest's global setup. It starts one Postgres and one Kafka for the whole run, and leaves their addresses in the
// environment, which every test file inherits.
import { startOwnServers } from '@hookyard/testing';

const STARTERS = {
  embedded: startOwnServers,
  containers: async () => (await import('./containers.js')).startContainers(),
};

export default async function start() {
  const {
    HOOKYARD_TEST_SERVERS: kind = 'embedded',
    HOOKYARD_TEST_POSTGRES,
    HOOKYARD_TEST_KAFKA,
  } = process.env;
  // A developer who runs single files again and again can name servers that already run.
  if (HOOKYARD_TEST_POSTGRES && HOOKYARD_TEST_KAFKA) return;
  if (!Object.hasOwn(STARTERS, kind))
    throw new Error(`HOOKYARD_TEST_SERVERS is "${kind}". It must be embedded or containers.`);
  const servers = await STARTERS[kind]();
  process.env.HOOKYARD_TEST_POSTGRES = servers.env.DATABASE_URL;
  process.env.HOOKYARD_TEST_KAFKA = servers.env.KAFKA_BROKERS;
  globalThis.sharedServers = servers;
}
