import { stockProducer, stockRead, useBroker, withClient } from './broker.js';
import { patched, stock } from './stock.js';

const at = useBroker();

/** The sizes lie on both sides of where a varint grows by a byte. */
const SIZES = [0, 1, 63, 64, 8191, 8192, 100_000];
const messages = ['a', 'Zoë', 'k'.repeat(64), 'd', 'e'].flatMap((key) =>
  SIZES.map((size) => ({ key, value: Buffer.alloc(size, `${key}${size}`) })),
);
const payloadBytes = messages.reduce((sum, { value }) => sum + value.length, 0);

/** How many times over KafkaJS's encoders copy the payload while `send` runs. */
async function copiesMade(send) {
  // KafkaJS loads its request writers on first use, so those of the unpatched copy share the other copy's `Encoder`.
  const spies = [patched, stock].map(({ Encoder }) => jest.spyOn(Encoder.prototype, 'writeBufferInternal'));
  await send();
  const bytes = spies.flatMap(({ mock }) => mock.calls).reduce((sum, [buffer]) => sum + buffer.length, 0);
  jest.restoreAllMocks();
  return Math.round(bytes / payloadBytes);
}

test('the broker stores the same records as from KafkaJS, and they pass through none of its encoders', async () => {
  const ours = await copiesMade(() =>
    at.bus.publish(messages.map((message) => ({ topic: 'event.published', ...message }))),
  );
  const theirs = await withClient(stockProducer(at), (producer) =>
    copiesMade(() => producer.send({ topic: `${at.prefix}task.reported`, messages })),
  );
  const stored = async (topic) =>
    (await stockRead(at, topic, (read) => read.length === messages.length))
      .map(({ partition, offset, key, value, headers }) => [partition, offset, `${key}`, `${value}`, headers])
      .sort(([a], [b]) => a - b);
  const [fromBus, fromStock] = await Promise.all(['event.published', 'task.reported'].map(stored));
  expect(fromBus).toEqual(fromStock);
  expect({ ours, theirs }).toEqual({ ours: 0, theirs: 9 });
});
