import { randomBytes } from 'node:crypto';
import { kafkaOf } from '../kafka.js';
import { query } from '../postgres.js';

/** The run's servers, as `start.js` left their addresses. */
const shared = {
  env: { DATABASE_URL: process.env.HOOKYARD_TEST_POSTGRES, KAFKA_BROKERS: process.env.HOOKYARD_TEST_KAFKA },
};

async function deleteTopics(prefix) {
  const admin = kafkaOf(shared).admin();
  await admin.connect();
  try {
    const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(prefix));
    if (topics.length > 0) await admin.deleteTopics({ topics, timeout: 60_000 });
  } finally {
    await admin.disconnect();
  }
}

/**
 * Gives a test a new database and a new topic prefix on the servers that the whole run shares.
 * A test that stops or reconfigures a server needs `startOwnServers` instead.
 */
export async function shareServers() {
  const name = `test${randomBytes(6).toString('hex')}`;
  await query(shared, `create database ${name}`);
  const url = new URL(shared.env.DATABASE_URL);
  url.pathname = name;
  return {
    env: {
      ...shared.env,
      DATABASE_URL: url.href,
      HOOKYARD_TOPIC_PREFIX: `${name}.`,
    },
    async release() {
      await Promise.all([query(shared, `drop database ${name} with (force)`), deleteTopics(`${name}.`)]);
    },
  };
}
