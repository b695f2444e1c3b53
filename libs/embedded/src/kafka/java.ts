import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { binFolders, HOMEBREW_FOLDERS, pathFolders } from '../install/search.js';
import { ask } from '../process/ask.js';
import { SetupError } from '../setup-error.js';

const OLDEST_MAJOR = 17;

export interface Java {
  program: string;
  home: string;
}

export async function findJava(): Promise<Java | undefined> {
  const { JAVA_HOME } = process.env;
  if (JAVA_HOME) {
    const java = await inspect(join(JAVA_HOME, 'bin'));
    if (java) return java;
    throw new SetupError(
      `JAVA_HOME (${JAVA_HOME}) does not hold Java ${OLDEST_MAJOR} or later, which Kafka needs. Correct it or unset it.`,
    );
  }
  const installed = await binFolders(['/usr/lib/jvm', ...HOMEBREW_FOLDERS], /jdk|jre|java/);
  for (const bin of [...pathFolders(), ...installed]) {
    const java = await inspect(bin);
    if (java) return java;
  }
  return undefined;
}

async function inspect(bin: string): Promise<Java | undefined> {
  const program = join(bin, 'java');
  if (!existsSync(program)) return undefined;
  const properties = (await ask(program, ['-XshowSettings:properties', '-version'])) ?? '';
  const major = Number(/java\.specification\.version = (\d+)/.exec(properties)?.[1]);
  const home = /java\.home = (.+)/.exec(properties)?.[1];
  return home && major >= OLDEST_MAJOR ? { program: join(home, 'bin', 'java'), home } : undefined;
}
