/**
 * KafkaJS's requests one at a time, for brokers that users name. Its connection and its decoders trust their broker: a
 * negative length makes them loop, or throw where nothing catches it, and a reply may be of any size. So only its encoders
 * and its SCRAM are used here. Each request has one version, which every Kafka from 1.0 to 4 takes.
 *
 * Upstream: no issue is cited.
 * Test: test/kafka/foreign-topic.test.ts
 */
import scram, { type ScramStep } from 'kafkajs/src/broker/saslAuthenticator/scram.js';
import protocolErrors from 'kafkajs/src/protocol/error.js';
import createRequest from 'kafkajs/src/protocol/request.js';
import all from 'kafkajs/src/protocol/requests/index.js';
import type { KeyMessage } from './produce-request.js';
import { ReplyFields } from './reply-fields.js';

/** Kafka stores no credential with more. Each one is work for a thread that all accounts share. */
const MAX_SCRAM_ITERATIONS = 16_384;
const ALL_REPLICAS = -1;
const LENGTH_BYTES = 4;

/** A request, and how to read its reply. `read` throws for a reply that is malformed. */
export interface Exchange<Answer> {
  encode(correlationId: number): Promise<Buffer>;
  read(reply: Buffer): Answer;
}

/** Where a topic's partitions are. */
export interface Layout {
  clusterId: string | null;
  brokers: Map<number, { host: string; port: number }>;
  errorCode: number;
  /** The id of each partition's leader, by the partition's number. */
  leaders: Map<number, number>;
}

export interface PartitionAnswer {
  errorCode: number;
  /** That of the first record that was written. */
  offset: bigint;
}

export interface SaslUser {
  mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
  user: string;
  password: string;
}

function exchangeOf<Answer>(
  [name, version]: [keyof typeof all.requests, number],
  args: object,
  read: (fields: ReplyFields) => Answer,
): Exchange<Answer> {
  const { request } = all.requests[name].protocol({ version })(args);
  return {
    encode: async (correlationId) =>
      (await createRequest({ correlationId, clientId: 'hookyard', request })).buffer,
    read: (reply) => read(new ReplyFields(reply)),
  };
}

function only<Item>([item]: Item[]): Item {
  if (item === undefined) throw new RangeError('The reply leaves out the topic.');
  return item;
}

export function metadataRequest(topic: string): Exchange<Layout> {
  // A mistyped name would otherwise make a topic that nobody reads, and every delivery would seem to succeed.
  return exchangeOf(['Metadata', 4], { topics: [topic], allowAutoTopicCreation: false }, (fields) => {
    fields.int32(); // The throttle time.
    const brokers = fields.array(() => {
      const [id, host, port] = [fields.int32(), fields.text(), fields.int32()];
      fields.text(); // The rack.
      return [id, { host: host ?? '', port }] as const;
    });
    const clusterId = fields.text();
    fields.int32(); // The controller.
    const topics = fields.array(() => {
      const errorCode = fields.int16();
      fields.text(); // The topic's name.
      fields.take(1); // Whether it is internal.
      const leaders = fields.array(() => {
        fields.int16(); // The partition's error, which matters only if it has no leader.
        const [partition, leader] = [fields.int32(), fields.int32()];
        fields.take(4 * fields.int32()); // The replicas.
        fields.take(4 * fields.int32()); // Those in sync.
        return [partition, leader] as const;
      });
      return { errorCode, leaders: new Map(leaders) };
    });
    return { clusterId, brokers: new Map(brokers), ...only(topics) };
  });
}

/** Its answers are by partition. */
export function produceRequest(
  topic: string,
  byPartition: Map<number, KeyMessage[]>,
  timeoutMs: number,
): Exchange<Map<number, PartitionAnswer>> {
  const partitions = Array.from(byPartition, ([partition, messages]) => ({ partition, messages }));
  const args = { acks: ALL_REPLICAS, timeout: Math.ceil(timeoutMs), topicData: [{ topic, partitions }] };
  return exchangeOf(['Produce', 3], args, (fields) => {
    const topics = fields.array(() => {
      fields.text(); // The topic's name.
      return fields.array(() => {
        const [partition, errorCode, offset] = [fields.int32(), fields.int16(), fields.int64()];
        fields.int64(); // When the broker appended it.
        return [partition, { errorCode, offset }] as const;
      });
    });
    const answers = new Map(only(topics));
    if (partitions.some(({ partition }) => !answers.has(partition)))
      throw new RangeError('The reply leaves out a partition.');
    return answers;
  });
}

export function saslHandshakeRequest(mechanism: string): Exchange<{ errorCode: number; offered: string[] }> {
  return exchangeOf(['SaslHandshake', 1], { mechanism: mechanism.toUpperCase() }, (fields) => ({
    errorCode: fields.int16(),
    offered: fields.array(() => fields.text() ?? ''),
  }));
}

export function saslAuthenticateRequest(
  bytes: Buffer,
): Exchange<{ errorCode: number; reason: string | null; bytes: Buffer }> {
  const authBytes = Buffer.concat([Buffer.alloc(LENGTH_BYTES), bytes]);
  authBytes.writeInt32BE(bytes.length);
  return exchangeOf(['SaslAuthenticate', 0], { authBytes }, (fields) => ({
    errorCode: fields.int16(),
    reason: fields.text(),
    bytes: fields.take(Math.max(fields.int32(), 0)),
  }));
}

/** Runs SCRAM, with `say` to send each message and give the broker's answer. What `say` throws is thrown as it is. */
export async function signInWithScram(
  { mechanism, user, password }: SaslUser,
  say: (bytes: Buffer) => Promise<Buffer>,
): Promise<void> {
  let saying: Promise<Buffer> | undefined;
  const take = async ({ request, response }: ScramStep): Promise<unknown> => {
    saying = say((await request.encode()).subarray(LENGTH_BYTES));
    const answer = await response.parse(await saying);
    if (parseInt(answer.i ?? '0', 10) > MAX_SCRAM_ITERATIONS)
      throw new Error(`the broker asks for more than ${MAX_SCRAM_ITERATIONS} iterations`);
    return answer;
  };
  const silent = { debug: () => undefined, error: () => undefined };
  const digest = mechanism === 'scram-sha-256' ? scram.DIGESTS.SHA256 : scram.DIGESTS.SHA512;
  try {
    await new scram.SCRAM({ username: user, password }, '', 0, silent, take, digest).authenticate();
  } catch (error) {
    // KafkaJS keeps only the message of an error that `say` threw.
    await saying;
    throw error;
  }
}

/** Kafka's name for an error code, its general description, and whether the same request may succeed later. */
export function describeError(code: number): { type: string; message: string; retriable: boolean } {
  return protocolErrors.createErrorFromCode(code);
}
