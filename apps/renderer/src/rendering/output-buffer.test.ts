import { OutputBuffer } from './output-buffer.js';

test.each([
  ['is counted once its deliveries are written', new AbortController().signal, 1],
  ['is not counted if it is given up, since it will be done again', AbortSignal.abort(), 0],
])('work %s', async (_, signal, expected) => {
  const output = new OutputBuffer({ publish: async () => undefined }, { add: async () => undefined });
  let counted = 0;
  output.countLater(() => counted++);
  expect(counted).toBe(0);
  await Promise.allSettled([output.flush(signal), output.flush(signal)]);
  expect(counted).toBe(expected);
});
