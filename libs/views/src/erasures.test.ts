import { Erasures } from './erasures.js';

const doc = { account: 'a', mailbox: 'm', document: 'd' };
const [EARLY, MARK, LATE] = ['00.000', '00.001', '00.002'].map((time) => `2026-03-01T09:00:${time}Z`);

test("a document's mark covers what came up to it, and an account's covers everything", () => {
  const erasures = new Erasures();
  erasures.add('a', doc, MARK);
  erasures.add('gone', null, MARK);
  expect([EARLY, MARK, LATE].map((at) => erasures.cover(doc, at))).toEqual([true, true, false]);
  for (const other of [{ account: 'b' }, { mailbox: 'n' }, { document: 'e' }, { document: null }])
    expect(erasures.cover({ ...doc, ...other }, EARLY)).toBe(false);
  expect(erasures.cover({ ...doc, account: 'gone', document: null }, LATE)).toBe(true);
});
