import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { findJars, findJava } from '@hookyard/embedded';
import { Program } from './program.js';

type Properties = Record<string, string | number>;

const JVM = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

const LOGGING = {
  'appender.out.type': 'Console',
  'appender.out.name': 'out',
  'rootLogger.level': 'WARN',
  'rootLogger.appenderRef.out.ref': 'out',
  'logger.server.name': 'kafka.server.KafkaRaftServer',
  'logger.server.level': 'INFO',
};

function writeProperties(file: string, properties: Properties): Promise<void> {
  return writeFile(
    file,
    Object.entries(properties).map(([name, value]) => `${name}=${value}\n`),
  );
}

/** A real broker with settings of a test's choice, where the embedded one will not do. */
export class Broker {
  private program: Program | undefined;

  private constructor(
    private readonly settingsFile: string,
    private readonly run: (...args: string[]) => Program,
  ) {}

  /** Writes its settings into a folder of its own, and formats its log with these options of Kafka's storage tool. */
  static async format(folder: string, settings: Properties, options: string[]): Promise<Broker> {
    const [file, logging] = [join(folder, 'server.properties'), join(folder, 'log4j2.properties')];
    await Promise.all([writeProperties(file, settings), writeProperties(logging, LOGGING)]);
    const [java, jars] = await Promise.all([findJava(), findJars()]);
    if (!java || !jars) throw new Error("Java or Kafka's jars are missing. npm test installs them.");
    // A test may compile a plugin, such as a policy, into the folder.
    const classPath = [join(jars, '*'), folder].join(delimiter);
    const flags = [...JVM, `-Dlog4j2.configurationFile=${logging}`, '-cp', classPath];
    const run = (...args: string[]): Program => new Program([...flags, ...args], {}, java.program);
    const tool = run('kafka.tools.StorageTool', 'format', `--config=${file}`, ...options);
    if ((await tool.exited) !== 0) throw new Error(tool.output);
    return new Broker(file, run);
  }

  async start(): Promise<void> {
    this.program = this.run('kafka.Kafka', this.settingsFile);
    await this.program.printed(/Kafka Server started/);
  }

  async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    await this.program?.stop(signal);
  }
}
