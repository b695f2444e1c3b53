import { LOOPBACK } from '../folder/ports.js';
import { brokerSettings, HEAP_OPTIONS, KAFKA_VERSION, type KafkaPorts } from '../kafka/settings.js';
import { DATABASE, INITDB_ARGUMENTS, postgresArguments, USER } from '../postgres/settings.js';

export interface ComposeService {
  image: string;
  command?: string[];
  environment: Record<string, string>;
  ports: string[];
  volumes: string[];
  healthcheck: { test: string[] };
}

export function postgresService(port: number, password: string): ComposeService {
  return {
    image: 'postgres:17',
    command: ['postgres', ...postgresArguments()],
    environment: {
      POSTGRES_USER: USER,
      POSTGRES_DB: DATABASE,
      POSTGRES_PASSWORD: password,
      POSTGRES_INITDB_ARGS: INITDB_ARGUMENTS.join(' '),
      // At its first start the image runs psql, which needs the password too.
      PGPASSWORD: password,
    },
    ports: [`${LOOPBACK}:${port}:5432`],
    volumes: ['data:/var/lib/postgresql/data'],
    healthcheck: { test: ['CMD', 'pg_isready', '-h', LOOPBACK, '-U', USER] },
  };
}

export function kafkaService(ports: KafkaPorts, clusterId: string, password?: string): ComposeService {
  const dataDir = '/var/lib/kafka/data';
  const settings = Object.entries(brokerSettings(ports, dataDir, { host: '', password })).map(
    ([name, value]) => [`KAFKA_${name.toUpperCase().replaceAll('.', '_')}`, value] as const,
  );
  return {
    image: `apache/kafka:${KAFKA_VERSION}`,
    environment: {
      ...Object.fromEntries(settings),
      CLUSTER_ID: clusterId,
      KAFKA_HEAP_OPTS: HEAP_OPTIONS.join(' '),
    },
    // The port is the same inside the container and outside, so that the advertised address is right on both sides.
    ports: [`${LOOPBACK}:${ports.broker}:${ports.broker}`],
    volumes: [`data:${dataDir}`],
    healthcheck: { test: ['CMD', 'bash', '-c', `: </dev/tcp/${LOOPBACK}/${ports.broker}`] },
  };
}

export function composeFile(project: string, service: ComposeService): string {
  const server = {
    ...service,
    restart: 'on-failure',
    shm_size: '256m',
    stop_grace_period: '30s',
    healthcheck: { ...service.healthcheck, interval: '2s', retries: 150 },
    logging: { driver: 'local', options: { 'max-size': '2m', 'max-file': '2' } },
  };
  return JSON.stringify({ name: project, services: { server }, volumes: { data: {} } }, null, 2);
}
