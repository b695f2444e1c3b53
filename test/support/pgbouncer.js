import { chmod, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, freePort, Program, temporaryFolder } from '@hookyard/testing';
import { query } from './postgres.js';

/** Starts a real PgBouncer in front of a database. Each key of `pools` is a database name there, with its own options. */
export async function startPgBouncer(databaseUrl, pools) {
  const { port: serverPort, pathname, username, password } = new URL(databaseUrl);
  const [folder, port] = [await temporaryFolder(), await freePort()];
  const server = `host=127.0.0.1 port=${serverPort} dbname=${pathname.slice(1)}`;
  const lines = [
    '[databases]',
    ...Object.entries(pools).map(([name, options]) => `${name} = ${server} ${options}`),
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users')}`,
  ];
  await writeFile(join(folder, 'users'), `"${username}" "${password}"\n`);
  await writeFile(join(folder, 'pgbouncer.ini'), lines.join('\n'));
  // It refuses to run as root, and Debian puts it where only root's PATH looks.
  const asUser = process.getuid() === 0 ? ['--user=nobody'] : [];
  if (asUser.length > 0) await chmod(folder, 0o755);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const program = new Program([...asUser, join(folder, 'pgbouncer.ini')], env, 'pgbouncer');
  const urlOf = (name) => Object.assign(new URL(databaseUrl), { port, pathname: name }).href;
  await eventually(() => query({ env: { DATABASE_URL: urlOf(Object.keys(pools)[0]) } }, 'select'));
  return {
    urlOf,
    async stop() {
      await program.stop('SIGKILL');
      await rm(folder, { recursive: true });
    },
  };
}
