import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort, temporaryFolder } from '@hookyard/testing';
import { Rig } from './rig.js';
import { Supervised } from './supervised.js';

/** What `npm start` runs: one process, with its own Kafka and Postgres. */
export class EmbeddedRig extends Rig {
  async start(env) {
    this.path = await temporaryFolder();
    this.process = new Supervised([], {
      ...env,
      HOOKYARD_DATA_DIR: this.path,
      HOOKYARD_OPERATOR_KEY: this.operatorKey,
      HOOKYARD_PORT: await freePort(),
    });
    await this.process.ready();
    this.brokers = [`127.0.0.1:${readFileSync(join(this.path, 'kafka.port'), 'utf8').trim()}`];
  }

  get output() {
    return this.process.output;
  }

  instancesFor() {
    return [this.process];
  }

  async destroy() {
    await Promise.all([super.destroy(), this.process.stop('SIGINT')]);
    await rm(this.path, { recursive: true, force: true });
  }
}
