import { derive } from '@hookyard/contracts';
import { progressKey, RECEIVED_KEY, repeatKey, requestKey, skipKey } from './entry-keys.js';

const AT = '2026-03-01T09:30:00.000Z';

test('keys are spelt as the log has stored them, and sort in the order of a story', () => {
  const keys = [
    RECEIVED_KEY,
    requestKey('req_1'),
    skipKey('{}'),
    repeatKey(AT, 7),
    progressKey('dlv_1', 0, 9, 'attempt'),
    progressKey('dlv_1', 0, 10, 'change'),
    progressKey('dlv_1', 1, 0, 'change'),
  ];
  expect(keys).toEqual([
    '0',
    '0/req_1',
    `1/${derive('{}')}`,
    `2/${derive(AT, 7)}`,
    '3/dlv_1/00000/00009a',
    '3/dlv_1/00000/00010c',
    '3/dlv_1/00001/00000c',
  ]);
  expect(keys.toSorted()).toEqual(keys);
});
