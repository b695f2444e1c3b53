import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { DataFolder } from '../folder/data-folder.js';
import { remove } from '../folder/files.js';
import { ask } from '../process/ask.js';
import { runToEnd } from '../process/child.js';
import { childEnvironment } from '../process/environment.js';
import { type Server, type ServerName, type Startup, TITLES } from '../server.js';
import { composeFile, type ComposeService } from './services.js';

const dockerEnvironment = (): NodeJS.ProcessEnv => childEnvironment(/^(DOCKER_|XDG_RUNTIME_DIR$)/);
const fileName = (name: ServerName): string => `${name}.compose.json`;
const markerName = (name: ServerName): string => `${name}.volume`;

export async function dockerAnswers(): Promise<boolean> {
  const works = async (...args: string[]): Promise<boolean> =>
    (await ask('docker', args, dockerEnvironment())) !== undefined;
  return (await works('compose', 'version')) && (await works('version', '--format', '{{.Server.Version}}'));
}

export function livesInDocker(name: ServerName, folder: DataFolder): boolean {
  return existsSync(folder.file(markerName(name)));
}

/** Removes the container, if there is one, and keeps its volume. */
export async function removeContainer(name: ServerName, folder: DataFolder): Promise<void> {
  if (existsSync(folder.file(fileName(name)))) await compose(name, folder, ['down']);
}

export async function startContainer(
  name: ServerName,
  service: ComposeService,
  { folder, report, signal }: Startup,
): Promise<Server['stop']> {
  // The project's name is stored, and not derived from the path, so that a moved folder finds its volumes.
  const project = `${await folder.kept('docker.project', () => `hookyard-${randomBytes(6).toString('hex')}`)}-${name}`;
  await folder.write(fileName(name), composeFile(project, service));
  report(`Starting ${TITLES[name]} in Docker. The first start downloads ${service.image}.`);
  const reminder = setInterval(() => report(`${TITLES[name]} is still starting in Docker.`), 10_000);
  try {
    await compose(name, folder, ['up', '--detach', '--wait'], signal);
    await folder.write(markerName(name), `${project}_data`);
  } catch (error) {
    await removeContainer(name, folder).catch(() => undefined);
    throw error;
  } finally {
    clearInterval(reminder);
  }
  return async ({ discard } = {}) => {
    await compose(name, folder, discard ? ['down', '--volumes'] : ['down']);
    if (discard) await remove(folder.file(markerName(name)));
  };
}

function compose(name: ServerName, folder: DataFolder, args: string[], signal?: AbortSignal): Promise<void> {
  return runToEnd(
    {
      slot: { dir: folder.path, name, stopSignal: 'SIGTERM' },
      program: 'docker',
      args: ['compose', '--file', folder.file(fileName(name)), ...args],
      env: dockerEnvironment(),
    },
    `"docker compose ${args.join(' ')}" failed for ${TITLES[name]}.`,
    signal,
  );
}
