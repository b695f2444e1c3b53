import { randomBytes } from 'node:crypto';
import { Api, serviceFor } from './api.js';
import { Kcat } from './kcat.js';
import { type Environment, HOOKYARD, Program } from './program.js';
import type { Servers } from './servers.js';
import { Tenant } from './tenant.js';

/** The processes of the built program that a test runs on an empty database and new topics. */
export class Installation {
  readonly operator: Api;
  readonly programs: Program[] = [];
  readonly env: Environment;
  private readonly urls = new Map<string, string>();

  constructor(
    private readonly servers: Servers,
    env: Environment = {},
  ) {
    const operatorKey = randomBytes(16).toString('hex');
    this.operator = new Api((path, method) => this.urlOf(serviceFor(path, method)), operatorKey);
    this.env = {
      ...servers.env,
      HOOKYARD_OPERATOR_KEY: operatorKey,
      HOOKYARD_ENCRYPTION_KEY: randomBytes(16).toString('hex'),
      HOOKYARD_ALLOW_TARGETS: '127.0.0.0/8',
      ...env,
    };
  }

  /** What the names of its topics and groups start with on the broker. */
  get prefix(): string {
    return this.env.HOOKYARD_TOPIC_PREFIX ?? '';
  }

  /** Reads and writes its topics, by their names without the prefix. */
  get kcat(): Kcat {
    return new Kcat(this.env.KAFKA_BROKERS ?? '', this.prefix);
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
    await this.servers.release();
  }

  private async run(args: string[], services: string[], env: Environment): Promise<Program> {
    const program = new Program(args, { ...this.env, ...env });
    this.programs.push(program);
    const url = await program.ready();
    for (const service of services) this.urls.set(service, url);
    return program;
  }
}
