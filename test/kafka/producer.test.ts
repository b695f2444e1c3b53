import { useBroker } from './broker.js';
import { patched } from './stock.js';

const at = useBroker();
const publish = (...topics) =>
  at.bus.publish(topics.map((topic) => ({ topic, key: 'k', value: Buffer.from('v') })));

test('outcomes and reports share a request, and neither events nor deliveries wait for it', async () => {
  const { produce } = patched.Broker.prototype;
  const answered = [];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const spy = jest.spyOn(patched.Broker.prototype, 'produce').mockImplementation(async function (request) {
    const topics = request.topicData.map(({ topic }) => topic.slice(at.prefix.length)).join();
    if (topics.startsWith('delivery.attempted')) await held;
    const answer = await produce.call(this, request);
    answered.push(topics);
    return answer;
  });
  const outcome = publish('delivery.attempted', 'event.rendered');
  await publish('event.published');
  await publish('delivery.requested');
  release();
  await outcome;
  spy.mockRestore();
  expect(answered).toEqual(['event.published', 'delivery.requested', 'delivery.attempted,event.rendered']);
});
