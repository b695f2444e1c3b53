import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DataFolder } from '../folder/data-folder.js';
import { publish, remove, sync } from '../folder/files.js';
import { LOOPBACK } from '../folder/ports.js';
import { type Command, runToEnd, type Slot } from '../process/child.js';
import { supervise } from '../process/supervise.js';
import type { Server, Startup } from '../server.js';
import { downloadJars, findJars } from './jars.js';
import type { Java } from './java.js';
import { brokerSettings, HEAP_OPTIONS, type KafkaPorts, newClusterId } from './settings.js';

const JVM_OPTIONS = [
  ...HEAP_OPTIONS,
  '-XX:+UseParallelGC',
  // The optimising compiler would take a third of a core for minutes, to speed up a broker that is never the limit.
  '-XX:TieredStopAtLevel=1',
  '-XX:+ExitOnOutOfMemoryError',
  // Kafka's indexes are sparse files that are mapped into memory, so on a full disk a write to one throws this error.
  // The broker would survive it with a record in its log that it has not counted, and give the next one the same offset.
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:AbortVMOnException=java.lang.InternalError',
  '-XX:AbortVMOnExceptionMessage=unsafe memory access',
  // A crash report or a core dump would hold payloads, and take space on the same disk.
  '-XX:+SuppressFatalErrorMessage',
  '-XX:-CreateCoredumpOnCrash',
  '-XX:-UsePerfData',
  '-Djava.awt.headless=true',
  '-Djava.net.preferIPv4Stack=true',
  '-Dlog4j2.configurationFile=log4j2.properties',
  '-Dlog4j2.disableJmx=true',
];

const LOGGING = {
  'appender.out.type': 'Console',
  'appender.out.name': 'out',
  'appender.out.layout.type': 'PatternLayout',
  'appender.out.layout.pattern': '%d{ISO8601} %p %c{1} %m%n',
  'rootLogger.level': 'WARN',
  'rootLogger.appenderRef.out.ref': 'out',
  // This logger prints the line that says that the broker has started.
  'logger.server.name': 'kafka.server.KafkaRaftServer',
  'logger.server.level': 'INFO',
};

type JavaCommand = (...args: string[]) => Command;

export function kafkaSlot(folder: DataFolder): Slot {
  return { dir: folder.path, name: 'kafka', stopSignal: 'SIGTERM' };
}

export async function startKafka(
  java: Java,
  ports: KafkaPorts,
  password: string | undefined,
  startup: Startup,
): Promise<Server> {
  const jars = (await findJars()) ?? (await downloadJars(java, startup));
  // Every path in Kafka's files is relative to this folder, so its name needs no escaping and can change.
  const home = startup.folder.file('kafka');
  const command: JavaCommand = (...args) => ({
    slot: kafkaSlot(startup.folder),
    program: java.program,
    args: [...JVM_OPTIONS, '-cp', join(jars, '*'), ...args],
    cwd: home,
  });

  await mkdir(home, { recursive: true, mode: 0o700 });
  await writeProperties(join(home, 'log4j2.properties'), LOGGING);
  if (!existsSync(join(home, 'data'))) await format(home, command, ports, startup);
  await writeProperties(join(home, 'server.properties'), brokerSettings(ports, 'data', { password }));
  const stop = await supervise(
    { title: 'Kafka', command: command('kafka.Kafka', 'server.properties'), ready: /Kafka Server started/ },
    startup,
  );
  return { address: `${LOOPBACK}:${ports.broker}`, stop };
}

async function format(
  home: string,
  command: JavaCommand,
  ports: KafkaPorts,
  startup: Startup,
): Promise<void> {
  startup.report('Creating the Kafka log.');
  const draft = join(home, 'draft');
  await remove(draft);
  await writeProperties(join(home, 'server.properties'), brokerSettings(ports, 'draft'));
  const args = ['format', `--cluster-id=${newClusterId()}`, '--config=server.properties'];
  await runToEnd(
    command('kafka.tools.StorageTool', ...args),
    'Kafka could not create its log.',
    startup.signal,
  );
  await Promise.all((await readdir(draft)).map((name) => sync(join(draft, name))));
  await publish(draft, join(home, 'data'));
}

function writeProperties(file: string, properties: Record<string, string>): Promise<void> {
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  return writeFile(file, `# Rewritten at every start.\n${lines.join('')}`, { mode: 0o600 });
}
