import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DataFolder, startServers } from '@hookyard/embedded';
import { temporaryFolder } from '@hookyard/testing';
import pg from 'pg';

/** Marks the benchmark's own statements, which are not counted. */
const OURS = '/* bench */';

async function connect(url) {
  const client = new pg.Client(url);
  // A lost connection fails the next query.
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

/** pg_stat_statements is loaded only at a start, so Postgres starts once before. Some builds do not have it. */
async function preloadStatistics(folder) {
  const postgres = await startServers({ folder, postgres: true, kafka: false, report: console.error });
  try {
    const client = await connect(postgres.databaseUrl);
    const { rowCount } = await client.query(
      `select from pg_available_extensions where name = 'pg_stat_statements'`,
    );
    if (rowCount > 0) {
      await client.query('create extension pg_stat_statements');
      await client.query(`alter system set shared_preload_libraries = 'pg_stat_statements'`);
    }
    await client.end();
    return rowCount > 0;
  } finally {
    await postgres.stop();
  }
}

/**
 * A new embedded Postgres, and a Kafka if asked for. Each contender has its own, from the same program and with the
 * same settings, so that none is charged for another's buffers or vacuuming.
 */
export class Servers {
  pids = [];
  #folder;
  #running;
  #client;
  #countsStatements;
  #starting;
  #stopped = false;

  async start(wanted) {
    await (this.#starting = this.#start(wanted));
    if (this.#stopped) throw new Error('The servers were stopped while they started.');
  }

  async #start({ kafka }) {
    const folder = (this.#folder = await DataFolder.open(await temporaryFolder()));
    this.#countsStatements = await preloadStatistics(folder);
    // A password costs one exchange for each connection and nothing for a record, so the broker is left open.
    this.#running = await startServers({
      folder,
      postgres: true,
      kafka,
      kafkaOpen: true,
      report: console.error,
    });
    this.databaseUrl = this.#running.databaseUrl;
    this.kafkaBrokers = this.#running.kafkaBrokers;
    this.#client = await connect(this.databaseUrl);
    for (const file of kafka ? ['postgres.pid', 'kafka.pid'] : ['postgres.pid'])
      this.pids.push(parseInt(await readFile(join(folder.path, file), 'utf8')));
  }

  async query(text, values) {
    return (await this.#client.query(text.replace(' ', ` ${OURS} `), values)).rows;
  }

  /** Starts counting statements anew, and gives the bytes stored so far. */
  async counters() {
    if (this.#countsStatements) await this.query('select pg_stat_statements_reset()');
    return this.#bytes();
  }

  async costsSince(before, deliveries) {
    const { postgres, kafka } = await this.#bytes();
    const bytesPerDelivery = {
      postgres: (postgres - before.postgres) / deliveries,
      kafka: kafka && (kafka - before.kafka) / deliveries,
    };
    if (!this.#countsStatements) return { bytesPerDelivery };
    const statements = await this.query(
      `select calls::int, total_exec_time as ms, left(regexp_replace(query, '\\s+', ' ', 'g'), 200) as query
       from pg_stat_statements where strpos(query, $1) = 0 order by total_exec_time desc`,
      [OURS],
    );
    return {
      bytesPerDelivery,
      statementsPerDelivery: statements.reduce((sum, { calls }) => sum + calls, 0) / deliveries,
      slowestStatements: statements.slice(0, 10),
    };
  }

  /**
   * The bytes on disk, in all and by table and topic. A plain vacuum comes first, so that the figure does not depend on
   * when autovacuum last ran. It leaves the gaps inside tables and indexes, which an installation has too.
   */
  async stored() {
    await this.#client.query('vacuum');
    const tables = await this.query(
      `select schemaname || '.' || relname as name, pg_total_relation_size(relid) as size from pg_stat_user_tables`,
    );
    return {
      ...(await this.#bytes()),
      tables: Object.fromEntries(tables.map(({ name, size }) => [name, Number(size)])),
      topics: await this.#topicBytes(),
    };
  }

  /** What has been running for over a second, to explain a stall. */
  slowNow() {
    return this.query(
      `select extract(epoch from now() - xact_start)::int as seconds, state, wait_event,
         left(regexp_replace(query, '\\s+', ' ', 'g'), 200) as query
       from pg_stat_activity where xact_start < now() - interval '1 second' order by xact_start`,
    );
  }

  async stop() {
    this.#stopped = true;
    // Whoever started them hears of a failure.
    await this.#starting?.catch(() => undefined);
    await this.#client?.end();
    await this.#running?.stop({ discard: true });
    await this.#folder?.close();
    if (this.#folder) await rm(this.#folder.path, { recursive: true, force: true });
  }

  async #bytes() {
    const [{ size }] = await this.query('select pg_database_size(current_database()) as size');
    const topics = this.kafkaBrokers && Object.values(await this.#topicBytes());
    return { postgres: Number(size), kafka: topics?.reduce((sum, bytes) => sum + bytes, 0) };
  }

  /** Each topic's segments. Their indexes are sparse files of a fixed size, and Kafka's own topics are compacted. */
  async #topicBytes() {
    const data = join(this.#folder.path, 'kafka/data');
    const segments = (await readdir(data, { recursive: true })).filter((name) =>
      /^(?!__).*\.log$/.test(name),
    );
    const topics = {};
    for (const segment of segments) {
      const topic = dirname(segment).replace(/-\d+$/, '');
      topics[topic] = (topics[topic] ?? 0) + (await stat(join(data, segment))).size;
    }
    return topics;
  }
}
