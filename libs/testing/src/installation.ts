import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DataFolder, type EmbeddedServers, startServers } from '@hookyard/embedded';
import { Api, serviceFor } from './api.js';
import { type Environment, HOOKYARD, Program } from './program.js';
import { Tenant } from './tenant.js';

export function temporaryFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), 'hookyard-'));
}

/** A new Kafka and a new Postgres, and the processes of the built program that a test runs on them. */
export class Installation {
  readonly operator: Api;
  readonly programs: Program[] = [];
  readonly env: Environment;
  private readonly urls = new Map<string, string>();

  private constructor(
    private readonly folder: DataFolder,
    private readonly servers: EmbeddedServers,
    env: Environment,
  ) {
    const operatorKey = randomBytes(16).toString('hex');
    this.operator = new Api((path) => this.urlOf(serviceFor(path)), operatorKey);
    this.env = {
      DATABASE_URL: servers.databaseUrl,
      KAFKA_BROKERS: servers.kafkaBrokers,
      HOOKYARD_OPERATOR_KEY: operatorKey,
      HOOKYARD_ENCRYPTION_KEY: randomBytes(16).toString('hex'),
      HOOKYARD_ALLOW_TARGETS: '127.0.0.0/8',
      ...env,
    };
  }

  static async create(
    env: Environment = {},
    report: (line: string) => void = () => undefined,
  ): Promise<Installation> {
    const folder = await DataFolder.open(await temporaryFolder());

    return new Installation(folder, await startServers({ folder, postgres: true, kafka: true, report }), env);
  }

  /** Everything that its processes have printed. */
  get output(): string {
    return this.programs.map(({ output }) => output).join('');
  }

  urlOf(service: string): string {
    return this.urls.get(service) ?? this.urls.get('all') ?? '';
  }

  /** Starts `hookyard serve` with these services, or with all. */
  serve(services: string[] = [], env: Environment = {}): Promise<Program> {
    return this.run([HOOKYARD, 'serve', ...services], services.length > 0 ? services : ['all'], env);
  }

  /** Starts a service from its own `main`. */
  runAlone(service: string): Promise<Program> {
    return this.run([`apps/${service}/dist/main.js`], [service], {});
  }

  tenant(): Promise<Tenant> {
    return Tenant.create(this.operator);
  }

  async destroy(): Promise<void> {
    await Promise.all(this.programs.map((program) => program.stop('SIGKILL')));
    await this.servers.stop({ discard: true });
    await this.folder.close();
    await rm(this.folder.path, { recursive: true, force: true });
  }

  private async run(args: string[], services: string[], env: Environment): Promise<Program> {
    const program = new Program(args, { ...this.env, ...env });
    this.programs.push(program);
    const url = await program.ready();
    for (const service of services) this.urls.set(service, url);
    return program;
  }
}
