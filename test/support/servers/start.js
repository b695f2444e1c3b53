// Jest's global setup. It starts one Postgres and one Kafka for the whole run, and leaves their addresses in the
// environment, which every test file inherits.
import { startOwnServers } from '@hookyard/testing';

/** On a new machine this also installs them, while there is still a terminal to ask at. */
const embedded = () => startOwnServers({ report: console.log });

async function containers() {
  const { engineAnswers, startContainers } = await import('./containers.js');
  // Tests that break a server start embedded ones in any case, so those must be installed.
  const servers = await embedded();
  if (!(await engineAnswers())) {
    console.warn(
      'HOOKYARD_TEST_SERVERS asks for containers, but no engine answers. Using the embedded servers.',
    );
    return servers;
  }
  await servers.release();
  return startContainers();
}

const STARTERS = { embedded, containers };

export default async function start() {
  const { HOOKYARD_TEST_SERVERS, HOOKYARD_TEST_POSTGRES, HOOKYARD_TEST_KAFKA } = process.env;
  // A developer who runs single files again and again can name servers that already run.
  if (HOOKYARD_TEST_POSTGRES && HOOKYARD_TEST_KAFKA) return;
  const kind = HOOKYARD_TEST_SERVERS || 'embedded';
  if (!Object.hasOwn(STARTERS, kind))
    throw new Error(`HOOKYARD_TEST_SERVERS is "${kind}". It must be embedded or containers.`);
  const servers = await STARTERS[kind]();
  process.env.HOOKYARD_TEST_POSTGRES = servers.env.DATABASE_URL;
  process.env.HOOKYARD_TEST_KAFKA = servers.env.KAFKA_BROKERS;
  globalThis.sharedServers = servers;
}
