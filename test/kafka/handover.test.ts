import { eventually } from '@hookyard/testing';
import { useBroker } from './broker.js';

const at = useBroker();

const publish = (topic, values) =>
  at.bus.publish(values.map((value) => ({ topic, key: value, value: Buffer.from(value) })));
const named = (prefix) => Array.from({ length: 12 }, (_, n) => `${prefix}${n}`);

function gate() {
  const made = {} as { opened: Promise<void>; open: () => void };
  made.opened = new Promise((resolve) => (made.open = resolve));
  return made;
}

test('a consumer keeps its partitions until its work is durable, and the next owner repeats nothing', async () => {
  const topic = 'event.published';
  const [seen, steps, work] = [[], [], gate()];
  const member = (name, durable = undefined) =>
    at.bus.subscribe({
      group: 'handover',
      topics: [topic],
      handle: (records) => void seen.push(...records.map(({ value }) => String(value))),
      durable,
      onAssignment: (own) => steps.push(`${name} has ${own[topic] ? 'some' : 'none'}`),
    });
  let barrier = Promise.resolve();
  const first = member('first', async () => barrier);
  await eventually(() => expect(first.ready).toBe(true));
  barrier = work.opened;
  await publish(topic, named('before'));
  await eventually(() => expect(seen).toHaveLength(12));

  const second = member('second');
  await eventually(() => expect(first.ready).toBe(false));
  steps.push('the work is durable');
  work.open();
  await eventually(() => expect([first.ready, second.ready]).toEqual([true, true]));
  await publish(topic, named('after'));
  await eventually(() => expect(seen).toEqual(expect.arrayContaining(named('after'))));
  await Promise.all([first.stop(), second.stop()]);

  expect(seen.toSorted()).toEqual([...named('after'), ...named('before')].toSorted());
  expect(steps.indexOf('second has some')).toBeGreaterThan(steps.indexOf('the work is durable'));
});
