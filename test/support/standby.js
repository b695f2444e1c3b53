import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { promisify } from 'node:util';
import { DataFolder, startServers } from '@hookyard/embedded';
import { eventually, freePort, Relay, temporaryFolder } from '@hookyard/testing';
import { query } from './postgres.js';

const ONLY_POSTGRES = { postgres: true, kafka: false, report() {} };

function atPort(url, port) {
  return Object.assign(new URL(url), { port }).href;
}

/** One Postgres in a folder of its own. `running` resolves once it takes writes, which a standby does when it is promoted. */
class Server {
  #starting = new AbortController();

  constructor(folder) {
    this.folder = folder;
    this.running = startServers({ folder, ...ONLY_POSTGRES, signal: this.#starting.signal });
    this.running.catch(() => undefined);
  }

  async query(text) {
    return query({ env: { DATABASE_URL: this.url } }, text);
  }

  async discard() {
    this.#starting.abort();
    await this.running.then(
      (server) => server.stop({ discard: true }),
      () => undefined,
    );
    await this.folder.close();
    await rm(this.folder.path, { recursive: true, force: true });
  }
}

/** A real Postgres behind one address, as a managed one is. It can fail over to a real streaming standby. */
export class ManagedPostgres {
  #replication;
  #demoted = [];

  static async start() {
    const managed = new ManagedPostgres();
    managed.primary = new Server(await DataFolder.open(await temporaryFolder()));
    managed.primary.url = (await managed.primary.running).databaseUrl;
    managed.relay = await Relay.start(Number(new URL(managed.primary.url).port));
    managed.url = atPort(managed.primary.url, managed.relay.port);
    return managed;
  }

  /** Makes a standby, and resolves once it has all that the primary has. */
  async addStandby() {
    const { primary } = this;
    const [folder, port] = [await DataFolder.open(await temporaryFolder()), await freePort()];
    this.#replication = await Relay.start(Number(new URL(primary.url).port));
    await folder.write('postgres.password', await primary.folder.read('postgres.password'));
    await folder.write('postgres.port', String(port));
    await promisify(execFile)('pg_basebackup', [
      `--dbname=${atPort(primary.url, this.#replication.port)}`,
      `--pgdata=${folder.file('postgres/data')}`,
      '--checkpoint=fast',
      '--write-recovery-conf',
      '--no-sync',
    ]);
    this.standby = Object.assign(new Server(folder), { url: atPort(primary.url, port) });
    await this.untilReplicated();
  }

  async untilReplicated() {
    const [{ lsn }] = await this.primary.query('select pg_current_wal_flush_lsn() as lsn');
    await eventually(async () => {
      const [{ done }] = await this.standby.query(`select pg_last_wal_replay_lsn() >= '${lsn}' as done`);
      if (!done) throw new Error('The standby is behind.');
    }, 60_000);
  }

  /** From now on, the standby gets nothing of what the primary commits. */
  lag() {
    this.#replication.cut();
  }

  /**
   * Promotes the standby, and points the address at it. The old primary is stopped. With `demote`, it runs on and takes no
   * writes, and its connections stay open.
   */
  async failOver({ demote = false } = {}) {
    const [old, standby] = [this.primary, this.standby];
    if (demote) {
      await this.setReadOnly(true);
      this.#demoted.push(old);
    } else await old.discard();
    await standby.query('select pg_promote()');
    await standby.running;
    [this.primary, this.standby] = [standby, undefined];
    this.relay.target = Number(new URL(standby.url).port);
  }

  /** Makes every session of the primary read-only, or writable again. */
  async setReadOnly(isReadOnly) {
    await this.primary.query(`alter system set default_transaction_read_only = ${isReadOnly}`);
    await this.primary.query('select pg_reload_conf()');
  }

  /** Ends every connection, and has the new ones begin read-only for as long as `work` takes. They then stay so. */
  async readOnlySpell(work) {
    const maintenance = {
      env: { DATABASE_URL: Object.assign(new URL(this.primary.url), { pathname: 'postgres' }).href },
    };
    await query(maintenance, 'alter database hookyard set default_transaction_read_only = on');
    await query(
      maintenance,
      `select pg_terminate_backend(pid) from pg_stat_activity where datname = 'hookyard'`,
    );
    try {
      await work();
    } finally {
      await query(maintenance, 'alter database hookyard reset default_transaction_read_only');
    }
  }

  async stop() {
    await Promise.all([this.primary, this.standby, ...this.#demoted].map((server) => server?.discard()));
  }
}
