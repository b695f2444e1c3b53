import { eventually } from '@hookyard/testing';
import { useBroker } from './broker.js';

const at = useBroker();
const topic = 'event.published';
const PADDING = ' '.repeat(10_000);

const publish = (account, from, count) =>
  at.bus.publish(
    Array.from({ length: count }, (_, n) => ({
      topic,
      key: 'one',
      value: Buffer.from(`${account}${from + n}${PADDING}`),
    })),
  );

test("a record overtakes a burst that is larger than the consumer's memory, and the next owner goes on with just the rest", async () => {
  const seen = [];
  let onBystander;
  const member = () =>
    at.bus.subscribe({
      group: 'turns',
      topics: [topic],
      turns: { accountOf: ({ value }) => value.toString('latin1', 0, 1), records: 50, bytes: 2 ** 20 },
      async handle(records) {
        seen.push(...records.map(({ value }) => String(value).trim()));
        // Until the bystander has come, the burst is handled far more slowly than it is read.
        if (seen.includes('b0')) onBystander();
        else await new Promise((resolve) => setTimeout(resolve, 200));
      },
    });
  await publish('a', 0, 3000);
  await publish('b', 0, 1);
  const first = member();
  await new Promise((resolve) => (onBystander = resolve));
  await first.stop();
  expect(seen.length).toBeLessThan(2000);

  await publish('a', 3000, 10);
  const second = member();
  await eventually(() => expect(seen).toContain('a3009'));
  await second.stop();
  expect(seen.filter((value) => value !== 'b0')).toEqual(Array.from({ length: 3010 }, (_, n) => `a${n}`));
  expect(seen).toHaveLength(3011);
});
