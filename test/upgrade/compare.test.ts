import { cutTo } from './compare.js';
import { VARIES } from './observe.js';

const [first, second] = ['first', 'second'].map((kind) => ({ at: '2020-01-15T09:00:00.000Z', kind }));
const [third, fourth] = ['third', 'fourth'].map((kind) => ({ at: VARIES, kind }));
const recorded = { id: 'a', error: null, story: [first, second, third, fourth] };

test.each([
  ['a new field', { ...recorded, added: 1 }],
  ['a new field of an item', { ...recorded, story: recorded.story.map((item) => ({ added: 1, ...item })) }],
  ['another order of what is new', { ...recorded, story: [first, second, fourth, third] }],
])('an answer may differ from the recorded one by %s', (_, actual) => {
  expect(cutTo(actual, recorded)).toStrictEqual(recorded);
});

test.each([
  ['a changed field', { ...recorded, id: 'b' }],
  ['a lost field that was null', { id: 'a', story: recorded.story }],
  ['a lost item', { ...recorded, story: [first, third, fourth] }],
  ['an added item', { ...recorded, story: [...recorded.story, fourth] }],
  ['one new item in place of another', { ...recorded, story: [first, second, third, third] }],
  ['another order of what was stored', { ...recorded, story: [second, first, third, fourth] }],
])('an answer may not differ by %s', (_, actual) => {
  expect(cutTo(actual, recorded)).not.toEqual(recorded);
});
