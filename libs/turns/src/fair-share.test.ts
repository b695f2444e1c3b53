import { getEventListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { FairShare } from './fair-share.js';

function given(total, mostForOne) {
  const [share, running] = [new FairShare(total, mostForOne), []];
  return {
    ask: (account, times, options) =>
      Array.from({ length: times }, () =>
        share.use(account, () => new Promise((end) => running.push({ account, end })), options),
      ),
    end: (index) => running.splice(index, 1)[0].end(),
    holders: () => nextTurn().then(() => running.map(({ account }) => account).join('')),
  };
}

test('each account gets half of what is left', async () => {
  const { ask, holders } = given(8);
  for (const account of 'abcde') ask(account, 20);
  expect(await holders()).toBe('aaaabbcd');
});

test('what is given back goes to the account that holds least', async () => {
  const { ask, end, holders } = given(3, 2);
  for (const account of 'abc') ask(account, 5);
  expect(await holders()).toBe('aab');
  end(0);
  expect(await holders()).toBe('abc');
});

test('an amount above the total waits until nothing is held, and a caller that has left waits no more', async () => {
  const { ask, end, holders } = given(4);
  const gone = new AbortController();
  ask('a', 1);
  const [left] = ask('b', 1, { amount: 9, signal: gone.signal });
  ask('c', 1, { amount: 9 });
  gone.abort(new Error('gone'));
  await expect(left).rejects.toThrow('gone');
  expect(await holders()).toBe('a');
  end(0);
  expect(await holders()).toBe('c');
});

test('any number of waits put one listener on their signal, and all of them end when it aborts', async () => {
  const { ask, end, holders } = given(1);
  const gone = new AbortController();
  const listeners = () => getEventListeners(gone.signal, 'abort').length;
  ask('a', 1);
  const [, ...waits] = ask('b', 30, { signal: gone.signal });
  end(0);
  expect([await holders(), listeners()]).toEqual(['b', 1]);
  gone.abort('gone');
  expect(await Promise.allSettled(waits)).toEqual(Array(29).fill({ status: 'rejected', reason: 'gone' }));
  expect(listeners()).toBe(0);
});
