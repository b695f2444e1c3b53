import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brokerSettings, findJars, findJava, newClusterId } from '@hookyard/embedded';
import { freePort, Program, Relay } from '@hookyard/testing';
import kafkajs from 'kafkajs';

const JVM = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

const LOGGING = {
  'appender.out.type': 'Console',
  'appender.out.name': 'out',
  'rootLogger.level': 'WARN',
  'rootLogger.appenderRef.out.ref': 'out',
  'logger.server.name': 'kafka.server.KafkaRaftServer',
  'logger.server.level': 'INFO',
};

const asProperties = (settings) =>
  Object.entries(settings)
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');

/** Real brokers. Clients reach each through a relay, and brokers reach each other directly. */
export class Cluster {
  relays = [];
  #brokers = [];
  #stopped = false;

  constructor(folder) {
    this.folder = folder;
  }

  get addresses() {
    return this.relays.map(({ port }) => `127.0.0.1:${port}`);
  }

  async start(size) {
    [this.java, this.jars] = await Promise.all([findJava(), findJars()]);
    const ports = [];
    while (ports.length < size)
      ports.push({ broker: await freePort(), controller: await freePort(), peers: await freePort() });
    this.relays = await Promise.all(ports.map(({ broker }) => Relay.start(broker)));
    await writeFile(join(this.folder, 'log4j2.properties'), asProperties(LOGGING));
    const id = newClusterId();
    await Promise.all(
      ports.map(async (_, node) => {
        await this.#configure(node, ports);
        const format = this.#run(
          'kafka.tools.StorageTool',
          'format',
          `--cluster-id=${id}`,
          `--config=${this.#file(node)}`,
        );
        if ((await format.exited) !== 0) throw new Error(format.output);
        await this.#launch(node);
      }),
    );
  }

  /** Ends a broker, and starts it again after a while. */
  async kill(node, deadMs, signal = 'SIGKILL') {
    await this.#brokers[node].stop(signal);
    await sleep(deadMs);
    if (!this.#stopped) await this.#launch(node);
  }

  async leaderOf(topic) {
    const admin = new kafkajs.Kafka({ brokers: this.addresses, logLevel: kafkajs.logLevel.NOTHING }).admin();
    await admin.connect();
    const { topics } = await admin.fetchTopicMetadata({ topics: [topic] }).finally(() => admin.disconnect());
    return topics[0].partitions[0].leader;
  }

  async stop() {
    this.#stopped = true;
    await Promise.all(this.#brokers.map((broker) => broker.stop('SIGKILL')));
  }

  #file(node) {
    return join(this.folder, `broker-${node}.properties`);
  }

  async #configure(node, ports) {
    const data = join(this.folder, `broker-${node}`);
    const settings = brokerSettings(ports[node], data);
    const peers = `PEERS://127.0.0.1:${ports[node].peers}`;
    Object.assign(settings, {
      'node.id': node,
      'controller.quorum.voters': ports
        .map(({ controller }, voter) => `${voter}@127.0.0.1:${controller}`)
        .join(),
      listeners: `${settings.listeners},${peers}`,
      'advertised.listeners': `PLAINTEXT://${this.addresses[node]},${peers}`,
      'listener.security.protocol.map': `${settings['listener.security.protocol.map']},PEERS:PLAINTEXT`,
      'inter.broker.listener.name': 'PEERS',
      'offsets.topic.replication.factor': ports.length,
    });
    // A cluster relies on its replicas, and not on syncing.
    if (ports.length > 1) delete settings['log.flush.interval.messages'];
    await mkdir(data);
    await writeFile(this.#file(node), asProperties(settings));
  }

  #run(...args) {
    const logging = `-Dlog4j2.configurationFile=${join(this.folder, 'log4j2.properties')}`;
    return new Program([...JVM, logging, '-cp', join(this.jars, '*'), ...args], {}, this.java.program);
  }

  #launch(node) {
    this.#brokers[node] = this.#run('kafka.Kafka', this.#file(node));
    return this.#brokers[node].printed(/Kafka Server started/);
  }
}
