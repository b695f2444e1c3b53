import fc from 'fast-check';
import { elementsOf, membersOf } from './source.js';

test('members and elements are the sources of their values', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (object) => {
      const sources = Object.entries(object).map(([name, value]) => [name, JSON.stringify(value)]);
      expect([...membersOf(JSON.stringify(object))]).toEqual(sources);
      expect(elementsOf(JSON.stringify(Object.values(object)))).toEqual(sources.map(([, source]) => source));
    }),
    { seed: 1 },
  );
});

test('digits and the order of numeric names are kept', () => {
  expect([...membersOf(' { "2" : 7.00 , "1" : [ 1e3 ] } ')]).toEqual([
    ['2', '7.00'],
    ['1', '[ 1e3 ]'],
  ]);
});

test('a value of another kind has no parts', () => {
  expect([membersOf('[1,2]').size, elementsOf('{"a":1}'), elementsOf('"[1]"'), elementsOf('')]).toEqual([
    0,
    [],
    [],
    [],
  ]);
});
