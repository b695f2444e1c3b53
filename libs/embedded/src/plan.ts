import { existsSync } from 'node:fs';
import { dockerAnswers, livesInDocker } from './docker/compose.js';
import type { DataFolder } from './folder/data-folder.js';
import { installAdvice, type Requirement, tryInstall } from './install/packages.js';
import { findOnPath } from './install/search.js';
import { findJars } from './kafka/jars.js';
import { findJava, type Java } from './kafka/java.js';
import { findPostgres } from './postgres/binaries.js';
import { type ServerName, type Startup, TITLES } from './server.js';
import { SetupError } from './setup-error.js';

const OWN_SERVER_SETTING: Record<ServerName, string> = { postgres: 'DATABASE_URL', kafka: 'KAFKA_BROKERS' };

/** The programs to run each server with. A wanted server that has none runs in Docker. */
export interface Plan {
  postgresBin?: string;
  java?: Java;
}

interface Installed extends Plan {
  missing: Record<ServerName, Requirement[]>;
}

/** Finds or installs the programs of both servers in one go, because two installs, or two prompts, cannot run at once. */
export async function plan(wanted: ServerName[], startup: Startup): Promise<Plan> {
  const { folder } = startup;
  const inDocker = wanted.filter((name) => livesInDocker(name, folder));
  if (inDocker.length > 0 && !(await dockerAnswers())) {
    throw new SetupError(
      `${folder.path} keeps its ${titles(inDocker)} data in Docker, and no Docker engine answers. Start Docker.`,
    );
  }

  const local = wanted.filter((name) => !inDocker.includes(name));
  const missingFrom = ({ missing }: Installed): Requirement[] => local.flatMap((name) => missing[name]);
  let found = await findInstalled(local, folder);
  if (missingFrom(found).length > 0) {
    await tryInstall(missingFrom(found), startup);
    found = await findInstalled(local, folder);
  }

  const lacking = local.filter((name) => found.missing[name].length > 0);
  if (lacking.length === 0) return found;
  const advice = installAdvice(missingFrom(found));
  const withData = lacking.filter((name) => existsSync(folder.file(`${name}/data`)));
  if (withData.length > 0) {
    throw new SetupError(`${advice} to open the ${titles(withData)} data in ${folder.path}.`);
  }
  if (await dockerAnswers()) return found;
  const settings = lacking.map((name) => OWN_SERVER_SETTING[name]).join(' and ');
  throw new SetupError(`${advice}, or start Docker, or set ${settings}.`);
}

async function findInstalled(local: ServerName[], folder: DataFolder): Promise<Installed> {
  const [postgres, kafka] = [local.includes('postgres'), local.includes('kafka')];
  const [postgresBin, java, jars] = await Promise.all([
    postgres ? findPostgres(folder) : undefined,
    kafka ? findJava() : undefined,
    kafka ? findJars() : undefined,
  ]);
  const missing: Installed['missing'] = { postgres: [], kafka: [] };
  if (postgres && !postgresBin) missing.postgres.push('postgres');
  if (kafka && !java) missing.kafka.push('java');
  if (kafka && !jars && !findOnPath('mvn')) missing.kafka.push('maven');
  return { postgresBin, java: missing.kafka.length === 0 ? java : undefined, missing };
}

function titles(names: ServerName[]): string {
  return names.map((name) => TITLES[name]).join(' and ');
}
