import fc from 'fast-check';
import { fillUrl } from './fill.js';
import { basicCredentials, formatUrl, parseUrl, placeholdersOf } from './template.js';
import { unmaskUrl } from './unmask-url.js';
import { maskUrl } from './url-secrets.js';

const masked = (url) => formatUrl(maskUrl(parseUrl(url)).masked);
const fill = (url, values) =>
  fillUrl(
    parseUrl(url),
    maskUrl(parseUrl(url)).masked,
    Object.entries(values).map(([field, text]) => ({ field, text })),
  );

const literal = fc.string({ unit: fc.constantFrom(...'abc01%.-_~+:@[]é /?&='.split('')), maxLength: 25 });
const urls = fc
  .tuple(
    fc.constantFrom('', 'u:p@', 'key@', 'u:@'),
    fc.constantFrom('example.com', 'hooks.zapier.com'),
    fc.array(fc.oneof(literal, fc.constantFrom('{a}', '{b c}', '{d/e?#&=}'))),
  )
  .map(([credentials, host, pieces]) => `https://${credentials}${host}/${pieces.join('')}`);

test('a URL is written back as it was typed, and its masked form stands for it', () => {
  fc.assert(
    fc.property(urls, (url) => {
      expect(formatUrl(parseUrl(url))).toBe(url);
      expect(unmaskUrl(parseUrl(masked(url)), url).url).toBe(url);
      // An edit elsewhere in the URL makes each mask find its secret by itself.
      const edited = (text) => text.replace('https', 'HTTPS');
      expect(unmaskUrl(parseUrl(edited(masked(url))), url).url).toBe(edited(url));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a value never adds a segment, a parameter or a fragment', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      const url = new URL(fill('https://h.test/x{v}/z?q={v}&r=1', { v: text }).path, 'https://h.test');
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', `x${text}`, 'z']);
      expect([[...url.searchParams], url.hash]).toEqual([
        [
          ['q', text],
          ['r', '1'],
        ],
        '',
      ]);
    }),
    { seed: 2, numRuns: 500 },
  );
});

test.each([
  ['https://h.test', {}, '/'],
  ['https://h.test?a={a}', { a: '' }, '/?a='],
  ['https://h.test/{ a }/{Invoice #}', { a: '1', 'Invoice #': '2' }, '/1/2'],
  ['https://h.test/a b/%7Ba%7D', {}, '/a%20b/%7Ba%7D'],
  ['https://h.test/{a}', { a: '%2e' }, '/%252e'],
])('%s with %j is sent as %s', (url, values, path) => {
  expect(fill(url, values).path).toBe(path);
});

test.each([
  ['https://h.test/{a}/b', { a: '' }],
  ['https://h.test/{a}{b}', { a: '.', b: '.' }],
  ['https://h.test/%2E{a}', { a: '.' }],
  ['https://h.test/?q={a}', { a: 'é'.repeat(2000) }],
])('%s is not sent with %j', (url, values) => {
  expect(fill(url, values)).toEqual({ error: 'url_placeholder', detail: expect.stringContaining('{a}') });
});

test.each([
  [
    'https://user:pw@h.test/in?token=t&n={n}&m=x{m}&bare',
    'https://user:***@h.test/in?token=***&n={n}&m=***{m}&***',
  ],
  ['https://sk_live_1@h.test/', 'https://***@h.test/'],
  ['https://0123456789abcdefghij:X@h.test/', 'https://***:***@h.test/'],
  ['https://h.test/services/T01/0123456789abcdefghij', 'https://h.test/services/T01/***'],
  ['https://h.test/0123456789abcdefghi#secret', 'https://h.test/0123456789abcdefghi'],
])('%s is shown as %s', (url, shown) => {
  expect(masked(url)).toBe(shown);
});

test.each([
  'hooks.zapier.com/hooks/catch/1234567/b3x9kq2/',
  'HOOKS.zapier.com.:443/hooks/standard/1234567/b3x9kq2',
  'zapier.com/hooks/catch/n/b3x9kq2',
  'hook.eu1.make.com/b3x9kq2',
  'hook.integromat.com/b3x9kq2',
  'hook.eu1.make.celonis.com/b3x9kq2',
  'hooks.slack.com/triggers/T01/123/b3x9kq2',
  'discord.com/api/webhooks/123/b3x9kq2',
  'ptb.discordapp.com/api/webhooks/123/b3x9kq2',
  'acme.webhook.office.com/webhookb2/a@b/IncomingWebhook/c/d',
  'outlook.office.com/webhook/a@b/IncomingWebhook/c/d',
  'prod-23.westeurope.logic.azure.com:443/workflows/a/triggers/manual/paths/invoke',
  'default1.2a.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/a',
  'maker.ifttt.com/trigger/paid/with/key/b3x9kq2',
  'relay.test/zapier/hooks/catch/1234567/b3x9kq2/',
  'relay.test/services/T01/B01/b3x9kq2',
  'relay.test/api/v10/webhooks/123456789012345678/b3x9kq2',
])('the whole path of %s is secret', (address) => {
  expect(masked(`https://${address}?sig=1`)).toBe(`https://${address.split('/')[0]}/***?sig=***`);
});

test.each([
  'notzapier.com/hooks/7',
  'zapier.com.h.test/in',
  'h.test/api/webhooks/7/paid',
  'h.test/services/Tax/Bills/7',
])('the path of %s is shown', (address) => {
  expect(masked(`https://${address}`)).toBe(`https://${address}`);
});

test('a secret path is sent with its placeholders filled in', () => {
  expect(fill('https://hooks.zapier.com/hooks/catch/1234567/{zap}/', { zap: 'a' })).toEqual({
    path: '/hooks/catch/1234567/a/',
    shown: 'https://hooks.zapier.com/***a***',
  });
});

test('a mask that could stand for either of two secrets is refused', () => {
  const stored = `https://h.test/${'a'.repeat(20)}/${'b'.repeat(20)}`;
  expect(() => unmaskUrl(parseUrl('https://h.test/***'), stored)).toThrow('Type that part in full');
});

test.each([
  'ftp://h.test/',
  'https://',
  'https://h.test:{port}/',
  'https://u:p#w@h.test/',
  'https://h.test\\@x/../{',
  'https://h.test/{}',
  'https://h.test/#{a}',
  'https://h.test/a\nb',
])('%j is refused', (url) => {
  expect(() => parseUrl(url)).toThrow(expect.objectContaining({ status: 422 }));
});

test('credentials are percent-decoded, and a stray % or @ stays', () => {
  expect(atob(basicCredentials(parseUrl('https://a%40b:100%@x@h.test/')))).toBe('a@b:100%@x');
  expect(placeholdersOf(parseUrl('https://u:{p}@h.test/{a}?{b}={a}'))).toEqual(['a', 'b']);
});

test('any text is refused with a 422, or is a URL whose host no value can change', () => {
  const pieces = fc.constantFrom(
    ...'/\\@:?#{}[]%. \té*'.split(''),
    '{v}',
    'h.test',
    'other.test',
    '80',
    '%2f',
    '//',
  );
  const texts = fc.tuple(
    fc.constantFrom('https://', 'HTTP://h.test', 'https://h.test/', ''),
    fc.array(pieces),
  );
  fc.assert(
    fc.property(texts, ([start, rest]) => {
      const text = start + rest.join('');
      try {
        parseUrl(text);
      } catch (error) {
        return void expect(error.status).toBe(422);
      }
      const [plain, odd] = ['x', '@other.test/\r\n'].map((v) => fill(text, { v }));
      if (plain.error) return void expect(plain.error).toBe('url_placeholder');
      expect([odd.origin, odd.path]).toEqual([plain.origin, expect.stringMatching(/^\/[!"$-~]*$/)]);
    }),
    { seed: 3, numRuns: 3000 },
  );
});
