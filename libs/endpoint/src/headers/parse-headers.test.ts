import { validateHeaderName, validateHeaderValue } from 'node:http';
import fc from 'fast-check';
import { parseHeaders } from './parse-headers.js';

test('text gives the same headers however it is spaced and broken into lines', () => {
  const header = fc.tuple(
    fc.stringMatching(/^[xX][\w-]{0,8}$/),
    fc.stringMatching(/^[!-)+-~]([ -~]{0,12}[!-~])?$/),
  );
  const headers = fc.uniqueArray(header, { selector: ([name]) => name.toLowerCase() });
  const space = fc.constantFrom('', ' ', '\t ', '\u00a0');
  fc.assert(
    fc.property(headers, space, fc.constantFrom('\n', '\r\n', '\r', '\r\n \r\n'), (expected, gap, end) => {
      const text = expected.map(([name, value]) => `${gap}${name}${gap}:${gap}${value}${gap}${end}`).join('');
      expect(parseHeaders(`\ufeff${text}`, [])).toEqual(expected);
      expect(parseHeaders(Object.fromEntries(expected), [])).toEqual(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('every bad line is named, and no value is quoted', () => {
  const parse = () =>
    parseHeaders('Bearer hunter2\nHost: a\nA: 1\na: 2\n"B": hunter2\nContent-Length: 4\nC: ***', []);
  expect(parse).toThrow(
    expect.objectContaining({
      errors: [1, 2, 4, 5, 6, 7].map((line) => ({
        pointer: '/headers',
        detail: expect.stringMatching(`^Line ${line} `),
      })),
    }),
  );
  expect(parse).not.toThrow('hunter2');
});

test('a mask stands for the stored value, whatever the case of its name', () => {
  expect(
    parseHeaders({ 'x-key': '***', Version: 2 }, [
      ['X-Key', 'k'],
      ['Gone', 'g'],
    ]),
  ).toEqual([
    ['x-key', 'k'],
    ['Version', '2'],
  ]);
});

test('any text is refused with a 422, or gives headers that HTTP can carry', () => {
  const pieces = fc.constantFrom(
    ...': \t\r\n\0\x7f\x85\u2028é山"'.split(''),
    'X-A: ',
    '\nX-B:',
    'a',
    'HOST',
    '__proto__',
  );
  fc.assert(
    fc.property(fc.array(pieces), (chosen) => {
      let headers;
      try {
        headers = parseHeaders(chosen.join(''), []);
      } catch (error) {
        return void expect(error.status).toBe(422);
      }
      for (const [name, value] of headers) {
        validateHeaderName(name);
        validateHeaderValue(name, value);
        expect(name.toLowerCase()).not.toBe('host');
      }
    }),
    { seed: 2, numRuns: 3000 },
  );
});
