import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listIfPresent, publish, remove, sync } from '../folder/files.js';
import { tryLock } from '../folder/lock.js';
import { runToEnd, type Slot, stopOrphan } from '../process/child.js';
import { childEnvironment } from '../process/environment.js';
import type { Progress } from '../server.js';
import { SetupError } from '../setup-error.js';
import type { Java } from './java.js';
import { KAFKA_VERSION } from './settings.js';

const LOG4J_VERSION = '2.25.3';
const PROGRESS_INTERVAL_MS = 3000;

const dependency = (group: string, artifact: string, version: string): string =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;

const POM = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hookyard</groupId><artifactId>kafka</artifactId><version>1</version><packaging>pom</packaging>
  <dependencies>
    ${dependency('org.apache.kafka', 'kafka_2.13', KAFKA_VERSION)}
    ${dependency('org.apache.logging.log4j', 'log4j-slf4j-impl', LOG4J_VERSION)}
    ${dependency('org.apache.logging.log4j', 'log4j-core', LOG4J_VERSION)}
  </dependencies>
</project>
`;

/** The folder of Kafka's jars, if they are on this machine already. */
export async function findJars(): Promise<string | undefined> {
  const { KAFKA_HOME } = process.env;
  if (!KAFKA_HOME) return existsSync(cachedJars()) ? cachedJars() : undefined;
  const libs = resolve(KAFKA_HOME, 'libs');
  if ((await listIfPresent(libs)).some((name) => /^kafka_[\d.]+-4\..*\.jar$/.test(name))) return libs;
  throw new SetupError(
    `KAFKA_HOME (${KAFKA_HOME}) does not hold Kafka 4. Correct it, or unset it and Hookyard downloads Kafka.`,
  );
}

export async function downloadJars(java: Java, progress: Progress): Promise<string> {
  await mkdir(cacheFolder(), { recursive: true, mode: 0o700 });
  const release = await lockCache(progress);
  const draft = join(cacheFolder(), 'draft');
  try {
    if (!existsSync(cachedJars())) await download(java, draft, progress);
    return cachedJars();
  } finally {
    await remove(draft).finally(release);
  }
}

export function cacheFolder(): string {
  const { XDG_CACHE_HOME } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, 'hookyard');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'hookyard');
}

function cachedJars(): string {
  return join(cacheFolder(), `kafka-${KAFKA_VERSION}`);
}

// One download at a time: Maven's local repository is not safe for two writers.
async function lockCache({ report, signal }: Progress): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    const lock = await tryLock(cacheFolder());
    if ('release' in lock) return lock.release;
    if (attempt === 0) report(`Waiting for another Hookyard (${lock.heldBy}) to download Kafka.`);
    await sleep(250, undefined, { signal });
  }
}

async function download(java: Java, draft: string, { report, signal }: Progress): Promise<void> {
  const slot: Slot = { dir: cacheFolder(), name: 'maven', stopSignal: 'SIGTERM' };
  await stopOrphan(slot);
  await remove(draft);
  await mkdir(draft);
  await writeFile(join(draft, 'pom.xml'), POM);

  report(`Downloading Kafka ${KAFKA_VERSION} with Maven, once, into ${cachedJars()} (about 45 MB).`);
  let files = 0;
  const ticker = setInterval(() => {
    report(files > 0 ? `Downloading Kafka: ${files} files so far.` : 'Downloading Kafka: waiting for Maven.');
  }, PROGRESS_INTERVAL_MS);
  await runToEnd(
    {
      slot,
      program: 'mvn',
      args: [
        '--batch-mode',
        '--strict-checksums',
        // Maven would otherwise remember a failed download for a day.
        '--update-snapshots',
        'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies',
        '-DincludeScope=runtime',
        '-DoutputDirectory=jars',
      ],
      cwd: draft,
      env: { ...childEnvironment(/^MAVEN_|^JAVA_TOOL_OPTIONS$|_proxy$/i), JAVA_HOME: java.home },
      onLine: (line) => {
        if (line.includes('Downloaded from')) files++;
      },
    },
    "Maven could not download Kafka. Check the network and Maven's settings, or set KAFKA_HOME or KAFKA_BROKERS.",
    signal,
  ).finally(() => clearInterval(ticker));

  const jars = join(draft, 'jars');
  await Promise.all((await readdir(jars)).map((name) => sync(join(jars, name))));
  await publish(jars, cachedJars());
  report('Downloaded Kafka.');
}
