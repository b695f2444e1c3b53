import kafkajs from 'kafkajs';

async function withAdmin(brokers, work) {
  const admin = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING }).admin();
  await admin.connect();
  try {
    return await work(admin);
  } finally {
    await admin.disconnect();
  }
}

/** The Kafka consumer group of one service, as an operator sees it. `env` has the settings that the program was given. */
export class Group {
  constructor({ KAFKA_BROKERS, HOOKYARD_TOPIC_PREFIX = '' }, service) {
    this.brokers = KAFKA_BROKERS.split(',');
    this.groupId = `${HOOKYARD_TOPIC_PREFIX}hookyard.${service}`;
  }

  /** How many records lie beyond its committed offsets, in the topics in which it has committed any. */
  lag() {
    return withAdmin(this.brokers, async (admin) => {
      const topics = await admin.fetchOffsets({ groupId: this.groupId });
      let lag = topics.length === 0 ? Infinity : 0;
      for (const { topic, partitions } of topics) {
        for (const { high } of await admin.fetchTopicOffsets(topic)) lag += Number(high);
        for (const { offset } of partitions) lag -= Math.max(Number(offset), 0);
      }
      return lag;
    });
  }

  /** The sum of the serials of the checkpoints that its commits follow. */
  serials() {
    return withAdmin(this.brokers, async (admin) => {
      const commits = (await admin.fetchOffsets({ groupId: this.groupId })).flatMap(
        ({ partitions }) => partitions,
      );
      return commits.reduce((sum, { metadata }) => sum + JSON.parse(metadata).serial, 0);
    });
  }

  /** Removes the group with its offsets, as a broker does once it has had no member for long enough. */
  expire() {
    return withAdmin(this.brokers, (admin) => admin.deleteGroups([this.groupId]));
  }

  /** Moves each of its offsets back by up to this many records. The group must have no members. */
  setBack(records = Infinity) {
    return withAdmin(this.brokers, async (admin) => {
      const { groupId } = this;
      for (const { topic, partitions } of await admin.fetchOffsets({ groupId })) {
        const earlier = partitions.map(({ partition, offset }) => ({
          partition,
          offset: String(Math.max(Number(offset) - records, 0)),
        }));
        await admin.setOffsets({ groupId, topic, partitions: earlier });
      }
    });
  }
}

/** Removes all but the latest records of each of a topic's partitions, as retention does. */
export function trim({ KAFKA_BROKERS, HOOKYARD_TOPIC_PREFIX = '' }, name, kept) {
  return withAdmin(KAFKA_BROKERS.split(','), async (admin) => {
    const topic = HOOKYARD_TOPIC_PREFIX + name;
    const ends = await admin.fetchTopicOffsets(topic);
    const partitions = ends.map(({ partition, high }) => ({
      partition,
      offset: String(Number(high) - kept),
    }));
    await admin.deleteTopicRecords({ topic, partitions });
  });
}
