import { REPLY_MS } from '../../attempts/timing.js';
import { Stagger } from './stagger.js';

test('a lone timeout is not put off, and a crowd is spread evenly over less than the time for a reply', () => {
  const stagger = new Stagger();
  expect([stagger.delayMs(0), stagger.delayMs(100)]).toEqual([0, 0]);
  const delays = Array.from({ length: 3000 }, () => stagger.delayMs(1000));
  expect(Math.max(...delays)).toBeLessThan(REPLY_MS);
  expect(delays.filter((delay) => delay < 100).length).toBeLessThan(200);
  expect(stagger.delayMs(1000 + 2 * REPLY_MS)).toBe(0);
});
