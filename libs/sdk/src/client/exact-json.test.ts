import { ExactJson } from './exact-json.js';

const membersOf = (text) => [...new ExactJson(text).members()].map(([name, value]) => [name, value.text]);
const elementsOf = (text) => new ExactJson(text).elements().map((value) => value.text);

test('members and elements keep their digits, escapes and order', () => {
  expect(membersOf(' { "2" : 7.00 , "1" : [ 1e3 ] } ')).toEqual([
    ['2', '7.00'],
    ['1', '[ 1e3 ]'],
  ]);
  expect(elementsOf('[ "\\u00e9]" , {"a":[{}]} , -0.10 ]')).toEqual(['"\\u00e9]"', '{"a":[{}]}', '-0.10']);
});

test('a text that breaks off ends the walk', () => {
  expect([elementsOf('[1,[2'), membersOf('{"a":{"b"')]).toEqual([['1', '[2'], [['a', '{"b"']]]);
});
