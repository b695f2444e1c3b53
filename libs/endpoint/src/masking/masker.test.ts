import fc from 'fast-check';
import { applySecrets } from '../editing/apply-secrets.js';
import { Endpoint } from '../endpoint.js';
import { Masker } from './masker.js';
import { secretTexts } from './secret-texts.js';

const html = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const encodings = {
  plain: (text) => text,
  percent: encodeURIComponent,
  twice: (text) => encodeURIComponent(encodeURIComponent(text)),
  form: (text) => new URLSearchParams({ '': text }).toString().slice(1),
  lowerHex: (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
  json: (text) => JSON.stringify(text).slice(1, -1).replaceAll('/', '\\/').replaceAll('é', '\\u00e9'),
  html,
  base64: (text) => Buffer.from(text).toString('base64'),
};

test.each(Object.keys(encodings))('a secret is masked in %s', (name) => {
  const secret = fc.string({
    unit: fc.constantFrom(...'abcXYZ019 +/=&"<\\%é.'.split('')),
    minLength: 8,
    maxLength: 40,
  });
  fc.assert(
    fc.property(secret, (text) => {
      expect(new Masker([text]).mask(`(${encodings[name](text)})`)).toBe('(***)');
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a secret is masked inside longer base64, at every alignment', () => {
  for (const before of ['', 'a', 'ab']) {
    const masked = new Masker(['correct-horse-battery']).mask(btoa(`${before}correct-horse-battery!!`));
    expect(masked).toMatch(/^.{0,3}\*\*\*.{0,6}$/);
  }
});

test('a secret that straddles the cut is masked whole, and so is a very long one', () => {
  expect(new Masker(['0123456789']).mask('abc0123456789xyz', 6)).toBe('abc***');
  const long = Array.from({ length: 2000 }, (_, n) => n.toString(36)).join('-');
  expect(new Masker([long]).mask(`[${long}]`)).toBe('[***]');
});

test('a run of backslashes is matched in under a second of CPU time', () => {
  const before = process.cpuUsage();
  expect(new Masker([`${'\\'.repeat(45)}x`]).mask('\\'.repeat(10_000))).toHaveLength(10_000);
  expect(process.cpuUsage(before).user).toBeLessThan(1e6);
});

test("a secret path is masked whole and in parts, but not the words that all of a service's paths have", () => {
  const url = 'https://hooks.zapier.com/hooks/catch/1234567/b3x9kq2/';
  const masker = new Masker(secretTexts({ url, headers: [], previous: [], secret: 'whsec_c2VjcmV0' }));
  expect(masker.mask('POST /hooks/catch/1234567/b3x9kq2/: no hooks to catch for b3x9kq2 of 1234567')).toBe(
    'POST /***: no hooks to catch for *** of ***',
  );
});

test.each(['plain', 'json', 'html', 'percent'])(
  "a task's sign is masked when the request is echoed in %s",
  (name) => {
    const endpoint = new Endpoint(applySecrets(undefined, { url: 'https://h.test/', token: 'token' }), {
      signatures: [],
    });
    const delivery = { id: 'dlv_1', trigger: 'task', eventType: 'task.data', mailbox: 'm', document: null };
    const sent = endpoint.request({ delivery, values: [] }, Buffer.from('{"urls":[]}'), 1000).body.toString();
    const echo = encodings[name](sent);
    expect(endpoint.masker.mask(echo)).toBe(echo.replace(JSON.parse(sent).sign, '***'));
  },
);

test('short values are masked without eating the reply', () => {
  const url = 'https://u:pw@h.test/?v=2&pin=1234';
  const headers = [
    ['Content-Type', 'application/json'],
    ['Cookie', 'session=abcdefgh12; theme=dark'],
    ['X-Auth', `Basic ${btoa('bob:s3cret')}`],
  ];
  const masker = new Masker(
    secretTexts({ url, headers, previous: [], secret: 'whsec_c2lnbmluZy1zZWNyZXQ=' }),
  );
  expect(masker.mask('2 of 912345 upward at v=2, pin 1234, pw, abcdefgh12, s3cret, application/json')).toBe(
    '2 of 912345 upward at ***, pin ***, ***, ***, ***, application/json',
  );
});
