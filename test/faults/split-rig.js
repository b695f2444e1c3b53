import { rm } from 'node:fs/promises';
import { freePort, serviceFor, temporaryFolder } from '@hookyard/testing';
import { ManagedPostgres } from '../support/standby.js';
import { Cluster } from './cluster.js';
import { newKey, Rig } from './rig.js';
import { Supervised } from './supervised.js';

export const SERVICES = ['ingestion', 'registry', 'renderer', 'delivery', 'audit', 'flows', 'notifier'];

/** Services in processes of their own, two of each, which reach Postgres and Kafka through relays. */
export class SplitRig extends Rig {
  /** Each is `{ services, process }`. */
  instances = [];
  #gone = [];

  /** `layout` lists the services of each kind of process. */
  constructor({ brokers = 1, layout = SERVICES.map((service) => [service]), copies = 2, env = {} } = {}) {
    super();
    Object.assign(this, { size: brokers, layout, copies, env });
  }

  async start(env) {
    this.cluster = new Cluster(await temporaryFolder());
    [this.postgres] = await Promise.all([ManagedPostgres.start(), this.cluster.start(this.size)]);
    this.brokers = this.cluster.addresses;
    this.env = {
      DATABASE_URL: this.postgres.url,
      KAFKA_BROKERS: this.brokers.join(),
      HOOKYARD_OPERATOR_KEY: this.operatorKey,
      HOOKYARD_ENCRYPTION_KEY: newKey(),
      ...env,
      ...this.env,
    };
    await Promise.all(
      this.layout.flatMap((services) => Array.from({ length: this.copies }, () => this.add(services))),
    );
  }

  get output() {
    return [...this.instances, ...this.#gone].map((instance) => instance.process.output).join('');
  }

  of(service) {
    return this.instances.filter(({ services }) => services.includes(service));
  }

  instancesFor(path, method) {
    return this.of(serviceFor(path, method)).map((instance) => instance.process);
  }

  async add(services) {
    const instance = {
      services,
      process: new Supervised(services, { ...this.env, HOOKYARD_PORT: await freePort() }),
    };
    this.instances.push(instance);
    await instance.process.ready();
    return instance;
  }

  async remove(instance) {
    const code = await instance.process.stop('SIGTERM');
    this.instances = this.instances.filter((other) => other !== instance);
    this.#gone.push(instance);
    return code;
  }

  async destroy() {
    await Promise.all([
      super.destroy(),
      ...this.instances.map((instance) => instance.process.stop('SIGKILL')),
    ]);
    await Promise.all([this.cluster.stop(), this.postgres?.stop()]);
    await rm(this.cluster.folder, { recursive: true, force: true });
  }
}
