import { readUrl, writeUrl } from './url-parts.js';

const replacing = (shown, secret) =>
  writeUrl(readUrl(shown).map((part) => (typeof part === 'string' ? part : { ...part, secret })));

test.each([
  ['https://example.com/in/{id}', []],
  ['https://me:***@example.com/api/***/in?token=***&v=***', ['password', 'path', 'token', 'v']],
  ['https://***@example.com:8443?***', ['user', 'query']],
  ['https://hooks.zapier.com/***{id}***?a=***{b}***', ['path', 'path', 'a', 'a']],
])('no text of %s holds a mask, and it is written back unchanged', (shown, names) => {
  const parts = readUrl(shown);
  expect(parts.filter((part) => typeof part === 'string').join('')).not.toContain('*');
  expect(parts.flatMap((part) => part.name ?? [])).toEqual(names);
  expect(writeUrl(parts)).toBe(shown);
});

test('a new secret stays whole, whatever delimiters it holds', () => {
  expect(replacing('https://me:***@example.com/***?key=***', ' a/b?c#d&e ')).toBe(
    'https://me:a%2Fb%3Fc%23d&e@example.com/a/b%3Fc%23d&e?key=a/b?c%23d%26e',
  );
});

test('an empty replacement is refused', () => {
  expect(() => replacing('https://example.com/?key=***', ' ')).toThrow('Type the new secret');
});
