import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brokerSettings, newClusterId } from '@hookyard/embedded';
import { Broker, freePort, Relay } from '@hookyard/testing';
import kafkajs from 'kafkajs';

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
    const ports = [];
    while (ports.length < size)
      ports.push({ broker: await freePort(), controller: await freePort(), peers: await freePort() });
    this.relays = await Promise.all(ports.map(({ broker }) => Relay.start(broker)));
    const id = newClusterId();
    await Promise.all(
      ports.map(async (_, node) => {
        const folder = join(this.folder, `broker-${node}`);
        await mkdir(folder);
        const settings = this.#settingsOf(node, ports, join(folder, 'data'));
        this.#brokers[node] = await Broker.format(folder, settings, [`--cluster-id=${id}`]);
        await this.#brokers[node].start();
      }),
    );
  }

  /** Ends a broker, and starts it again after a while. */
  async kill(node, deadMs, signal = 'SIGKILL') {
    await this.#brokers[node].stop(signal);
    await sleep(deadMs);
    if (!this.#stopped) await this.#brokers[node].start();
  }

  /** Ends a broker for good. */
  remove(node) {
    return this.#brokers[node].stop();
  }

  async leaderOf(topic) {
    const admin = new kafkajs.Kafka({ brokers: this.addresses, logLevel: kafkajs.logLevel.NOTHING }).admin();
    await admin.connect();
    const { topics } = await admin.fetchTopicMetadata({ topics: [topic] }).finally(() => admin.disconnect());
    return topics[0].partitions[0].leader;
  }

  async stop() {
    this.#stopped = true;
    await Promise.all(this.#brokers.map((broker) => broker.stop()));
  }

  #settingsOf(node, ports, data) {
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
    return settings;
  }
}
