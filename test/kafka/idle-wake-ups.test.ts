import { eventually } from '@hookyard/testing';
import { useBroker, withClient } from './broker.js';
import { patched, stock } from './stock.js';

const at = useBroker();

test("the bus's idle connections never wake while one of KafkaJS's own wakes 200 times", () =>
  withClient(at.kafka.admin(), async (admin) => {
    await Promise.all([admin.listTopics(), at.bus.endOffset('event.published')]);
    const [ours, theirs] = [patched, stock].map(({ RequestQueue }) =>
      jest.spyOn(RequestQueue.prototype, 'checkPendingRequests'),
    );
    await eventually(() => expect(theirs.mock.calls.length).toBeGreaterThan(200));
    expect(ours.mock.calls.length).toBe(0);
  }));
