import { setImmediate as nextTurn } from 'node:timers/promises';
import { searchText, sorted } from './lists.js';
import { takeTurns } from './take-turns.js';
import { atOnce, sliceIsOver, waitFor } from './work.js';

/** Computes for this many whole slices, and notes each. */
function* busy(name, slices, log) {
  for (let n = 0; n < slices; n++) {
    while (!sliceIsOver());
    log.push(name);
    yield;
  }
}

test('accounts take turns, however many tasks each has', async () => {
  const log = [];
  await Promise.all([
    ...Array.from({ length: 10 }, () => takeTurns('many', busy('many', 3, log))),
    takeTurns('one', busy('one', 3, log)),
  ]);
  expect(log.lastIndexOf('one')).toBeLessThanOrEqual(6);
  expect(log).toHaveLength(33);
});

test('short work ends within its call, while another account is busy', async () => {
  const log = [];
  const long = takeTurns('busy', busy('busy', 3, log));
  void takeTurns(
    'quiet',
    (function* () {
      log.push(yield* sorted([2, 1], (a, b) => a - b));
    })(),
  );
  expect(log).toEqual(['busy', [1, 2]]);
  await long;
});

test('work gets the value or the error of what it waits for', async () => {
  function* work() {
    const value = yield* waitFor(nextTurn(7));
    try {
      yield* waitFor(Promise.reject(new Error('no')));
    } catch (error) {
      return [value, error.message];
    }
  }
  expect(await takeTurns('a', work())).toEqual([7, 'no']);
  expect(() => atOnce(work())).toThrow('must be run by takeTurns');
});

test('work stops when its signal aborts', async () => {
  const [log, gone] = [[], new AbortController()];
  await nextTurn();
  const running = takeTurns('a', busy('a', 1000, log), gone.signal);
  gone.abort(new Error('gone'));
  await expect(running).rejects.toThrow('gone');
  expect(log).toEqual(['a']);
});

test('sorting is stable', async () => {
  const items = Array.from({ length: 5000 }, (_, n) => ({ n, key: (n * 7919) % 13 }));
  const byKey = (a, b) => a.key - b.key;
  expect(await takeTurns('a', sorted(items, byKey))).toEqual(items.toSorted(byKey));
});

test('a search finds a match wherever the windows end', () => {
  const needle = `${'a'.repeat(9999)}b`;
  const find = (text) => atOnce(searchText(text, needle.length, (window) => window.indexOf(needle)));
  for (const at of [0, 99, 100, 101, 200]) expect(find(`${'c'.repeat(at)}${needle}c`)).toBe(at);
  expect([find(''), find(needle.slice(1))]).toEqual([-1, -1]);
});
