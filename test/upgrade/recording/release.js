import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Api, Kcat, Program } from '@hookyard/testing';
import { STORED_ON } from '../observe.js';

/** What the installation is set to, before and after the upgrade. */
export const SETTINGS = {
  // The most that is allowed. The topics keep it too, so nothing expires for a century.
  HOOKYARD_RETENTION_DAYS: '36500',
  HOOKYARD_KAFKA_PARTITIONS: '2',
  HOOKYARD_PUBLIC_URL: 'https://hooks.example.com',
  HOOKYARD_MAIL_FROM: 'Hookyard <hooks@example.com>',
  HOOKYARD_MAIL_QUIET_SECONDS: '1',
};

/**
 * The settings that put a program and its servers on the morning of `STORED_ON`. On any clock that a test may meet, the
 * fixture is then years old: its retries are due, and its leases and portal links have ended.
 */
export function pastClock({ NODE_OPTIONS }) {
  return {
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${JSON.stringify(resolve('test/upgrade/recording/past-clock.cjs'))}`,
    LD_PRELOAD: execFileSync('faketime', ['now', 'printenv', 'LD_PRELOAD'], { encoding: 'utf8' }).trim(),
    FAKETIME: String(Math.round((Date.parse(`${STORED_ON}T09:00:00Z`) - Date.now()) / 1000)),
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    FAKETIME_FORCE_MONOTONIC_FIX: '0',
    FAKETIME_DISABLE_SHM: '1',
  };
}

/** Runs a built checkout of a release on one data folder, with its embedded servers. */
export class Release {
  constructor(checkout, dataFolder, env) {
    this.command = resolve(checkout, 'apps/cli/bin/hookyard.cjs');
    this.dataFolder = dataFolder;
    // The recording's own Kafka clients give no password, since the broker of the first release asks for none.
    this.env = { ...SETTINGS, ...env, HOOKYARD_KAFKA_OPEN: 'true', HOOKYARD_DATA_DIR: dataFolder };
  }

  /** Starts these services, or all, in place of those that run. */
  async serve(...services) {
    await this.stop();
    this.program = new Program([this.command, 'serve', ...services], this.env);
    this.url = await this.program.ready();
  }

  stop(signal) {
    return this.program?.stop(signal);
  }

  read(file) {
    return readFileSync(join(this.dataFolder, file), 'utf8').trim();
  }

  api(key) {
    return new Api(() => this.url, key);
  }

  get brokers() {
    return `127.0.0.1:${this.read('kafka.port')}`;
  }

  get kcat() {
    return new Kcat(this.brokers);
  }
}
