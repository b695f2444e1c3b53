import fc from 'fast-check';
import { Shortcut } from './shortcut.js';

const range = (from, to) => Array.from({ length: to - from }, (_, n) => ({ offset: from + n }));
const fetch = (shortcut, from, to, now = 0) => shortcut.fetched('p', range(from, to), { from, to }, now);

test('however writes, their answers and fetches interleave, each record is handed over once and in order', () => {
  const steps = fc.array(
    fc.constantFrom('own', 'own', 'other', 'answer', 'answer', 'ask', 'read', 'arrive'),
    {
      size: 'large',
    },
  );
  fc.assert(
    fc.property(steps, (chosen) => {
      const [shortcut, handed, unanswered] = [new Shortcut(), [], []];
      let [end, next, from, to] = [0, 0, undefined, undefined];
      const act = {
        own: () => unanswered.push(range(end, (end += 2))),
        other: () => end++,
        answer() {
          const records = unanswered.shift();
          if (!records || shortcut.written('p', records, true, 0) !== 'take') return;
          handed.push(...records);
          next = records.at(-1).offset + 1;
        },
        ask: () => (from ??= next),
        read: () => from < end && (to ??= end),
        arrive() {
          if (to === undefined) return;
          const fetched = fetch(shortcut, from, to);
          handed.push(...fetched.records);
          [next, from, to] = [fetched.next, undefined, undefined];
        },
      };
      const lastFetch = ['ask', 'read', 'arrive'];
      for (const step of [...chosen, ...lastFetch, ...lastFetch]) act[step]();
      expect(handed).toEqual(range(0, end));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a partition that starts again from an earlier offset is read again', () => {
  const shortcut = new Shortcut();
  fetch(shortcut, 0, 10);
  expect(fetch(shortcut, 0, 3)).toEqual({ records: range(0, 3), next: 3 });
});

test('fetches rest while only this process writes, even when one overtakes the answer to a write', () => {
  const shortcut = new Shortcut();
  fetch(shortcut, 0, 1);
  expect([shortcut.written('p', range(0, 1), true, 0), shortcut.written('p', range(1, 2), true, 5)]).toEqual([
    'ignore',
    'take',
  ]);
  fetch(shortcut, 1, 2, 5);
  expect([shortcut.mayRest(10), shortcut.mayRest(200)]).toEqual([true, false]);
});

test('fetches do not rest while another process writes too', () => {
  const shortcut = new Shortcut();
  fetch(shortcut, 0, 1);
  fetch(shortcut, 1, 2);
  expect([shortcut.written('p', range(2, 3), true, 0), shortcut.mayRest(10)]).toEqual(['take', false]);
  expect(shortcut.written('p', range(4, 5), true, 0)).toBe('fetch');
});

test('a write that is left to a fetch is not taken for that of another process', () => {
  const shortcut = new Shortcut();
  expect(shortcut.written('p', range(0, 1), true, 0)).toBe('fetch');
  fetch(shortcut, 0, 1);
  expect(shortcut.written('p', range(1, 2), false, 0)).toBe('fetch');
  fetch(shortcut, 1, 2);
  expect(shortcut.mayRest(10)).toBe(true);
});
