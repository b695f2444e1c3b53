import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { KAFKA_USER } from '@hookyard/embedded';
import { freePort, SmallDisk, temporaryFolder } from '@hookyard/testing';
import { Rig } from './rig.js';
import { Supervised } from './supervised.js';

/** This holds 20,000 events, and Postgres's write-ahead log for them, several times over. */
const SMALL_DISK_MIB = 1536;

/** What `npm start` runs: one process, with its own Kafka and Postgres. */
export class EmbeddedRig extends Rig {
  #diskMib;

  /** With `smallDisk`, the data folder is on `this.disk`, which can be filled. `SmallDisk.obstacle()` says if it cannot be. */
  constructor({ smallDisk = false, diskMib = SMALL_DISK_MIB } = {}) {
    super();
    this.#diskMib = smallDisk ? diskMib : undefined;
  }

  async start(env) {
    this.disk = this.#diskMib && SmallDisk.mount(this.#diskMib);
    this.path = this.disk ? join(this.disk.path, 'data') : await temporaryFolder();
    this.process = new Supervised([], {
      ...env,
      HOOKYARD_DATA_DIR: this.path,
      HOOKYARD_OPERATOR_KEY: this.operatorKey,
      HOOKYARD_PORT: await freePort(),
    });
    await this.process.ready();
    const read = (name) => readFileSync(join(this.path, name), 'utf8').trim();
    this.brokers = [`127.0.0.1:${read('kafka.port')}`];
    this.sasl = { mechanism: 'plain', username: KAFKA_USER, password: read('kafka.password') };
  }

  get output() {
    return this.process?.output ?? '';
  }

  instancesFor() {
    return [this.process];
  }

  async destroy() {
    await Promise.all([super.destroy(), this.process?.stop('SIGINT')]);
    if (this.disk) this.disk.unmount();
    else if (this.path) await rm(this.path, { recursive: true, force: true });
  }
}
