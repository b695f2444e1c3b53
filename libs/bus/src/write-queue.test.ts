import { setImmediate } from 'node:timers/promises';
import { WriteQueue } from './write-queue.js';

function rig() {
  const [requests, settled] = [[], []];
  const queue = new WriteQueue(
    (records) =>
      new Promise((resolve, reject) =>
        requests.push({ keys: records.map(({ key }) => key).join(''), resolve, reject }),
      ),
  );
  const write = (keys, kilobytes) =>
    void queue.write([...keys].map((key) => ({ key, value: Buffer.alloc(kilobytes * 1024) }))).then(
      () => settled.push(keys),
      ({ message }) => settled.push(`${keys} ${message}`),
    );
  const state = async () => {
    for (let turn = 0; turn < 3; turn++) await setImmediate();
    return [requests.map(({ keys }) => keys), settled];
  };
  return { requests, write, state };
}

test('writes share requests in order, one at a time, and none waits for a later request than its own', async () => {
  const { requests, write, state } = rig();
  write('a', 400);
  write('bc', 400);
  write('d', 2000);
  expect(await state()).toEqual([['ab'], []]);
  requests[0].resolve();
  expect(await state()).toEqual([['ab', 'c'], ['a']]);
  requests[1].resolve();
  expect(await state()).toEqual([
    ['ab', 'c', 'd'],
    ['a', 'bc'],
  ]);
});

test('nothing that waited behind a failed request is sent, and a later write is', async () => {
  const { requests, write, state } = rig();
  write('ab', 800);
  await state();
  write('c', 1);
  requests[0].reject(new Error('lost'));
  expect(await state()).toEqual([['a'], ['ab lost', 'c lost']]);
  write('d', 1);
  expect((await state())[0]).toEqual(['a', 'd']);
});
