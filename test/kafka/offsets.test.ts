import { scan, useBroker, withClient } from './broker.js';
import { patched, stock } from './stock.js';

const at = useBroker();
const topic = 'registry.changed';

beforeAll(() => at.bus.publish(['a', 'b', 'c'].map((key) => ({ topic, key, value: Buffer.from(key) }))));

/** The result of a call, and how many requests a copy of KafkaJS sent for it. */
async function counted({ RequestQueue }, call) {
  const push = jest.spyOn(RequestQueue.prototype, 'push');
  const result = await call();
  const requests = push.mock.calls.length;
  push.mockRestore();
  return { result, requests };
}

test("an end offset takes one request, and three through KafkaJS's admin client", () =>
  withClient(at.kafka.admin(), async (admin) => {
    const ours = () => at.bus.endOffset(topic);
    const theirs = async () => Number((await admin.fetchTopicOffsets(at.prefix + topic))[0].high);
    // The first call of each also connects and loads metadata.
    await Promise.all([ours(), theirs()]);
    expect(await counted(patched, ours)).toEqual({ result: 3, requests: 1 });
    expect(await counted(stock, theirs)).toEqual({ result: 3, requests: 3 });
  }));

test('one record is read from the middle of a batch, without joining a group', async () => {
  const join = jest.spyOn(patched.Broker.prototype, 'joinGroup');
  const [{ at: time }] = await scan(at, topic);
  const place = { topic, partition: 0, offset: 1, at: time };
  expect(String((await at.bus.read(place)).value)).toBe('b');
  for (const other of [{ offset: 3 }, { offset: 99 }, { partition: 1 }, { at: '2020-01-01T00:00:00.000Z' }])
    expect(await at.bus.read({ ...place, ...other })).toBeUndefined();
  expect(join).not.toHaveBeenCalled();
});
