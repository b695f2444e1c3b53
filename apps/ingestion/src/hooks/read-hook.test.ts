import { refusalOf, RequestBody } from '@hookyard/platform';
import { atOnce } from '@hookyard/turns';
import { readHook } from './read-hook.js';

const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data; boundary=b';
const latin1 = (text) => Buffer.from(text, 'latin1');

/** The JSON that a body is read as, or its refusal. */
function read(body, type = 'application/json') {
  const bytes = Buffer.from(body);
  try {
    return atOnce(readHook(new RequestBody(bytes, { 'content-type': type }), bytes, 128))?.json.text;
  } catch (error) {
    const { status, code } = refusalOf(error);
    return { status, code };
  }
}

const part = (name, content, ...headers) =>
  ['--b', `Content-Disposition: form-data; name="${name}"`, ...headers, '', content, ''].join('\r\n');
const form = (...parts) => latin1(`${parts.join('')}--b--\r\n`);

const json = '{"name":"Zoë €","n":7.0}';
const multipart =
  '--b\r\nContent-Disposition: form-data; name="name"\r\n\r\nZoë\r\n--b\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\nContent-Type: text/plain\r\n\r\nhi\r\n--b--\r\n';

test.each([
  ['JSON after a byte order mark', `\ufeff${json}\r\n`, undefined, json],
  ['JSON as text/plain', json, 'text/plain', json],
  ['JSON from curl -d', ' {"a":"b=c&d"}', FORM, '{"a":"b=c&d"}'],
  ['NDJSON', `${json}\r\n\r\n{"n":2}\r\n`, 'application/x-ndjson', `[${json},{"n":2}]`],
  ['NDJSON of arrays', '[1,2]\n[3]\n', undefined, '[[1,2],[3]]'],
  [
    'JSON in a declared charset',
    latin1('{"name":"Zo\xeb \x80","n":7.0}'),
    'application/json; charset=windows-1252',
    json,
  ],
  [
    'a form',
    'name=Zo%C3%AB+%E2%82%AC&tag=a&tag=b%26c&sum=1%2B1=2&empty=',
    FORM,
    '{"name":"Zoë €","tag":["a","b&c"],"sum":"1+1=2","empty":""}',
  ],
  ['a form in its declared charset', 'name=Zo%EB', `${FORM}; charset=iso-8859-1`, '{"name":"Zoë"}'],
  ['JSON as the payload of a form', `payload=${encodeURIComponent(json)}`, FORM, json],
  [
    'a multipart form',
    multipart,
    MULTIPART,
    '{"name":"Zoë","f":{"name":"a.txt","type":"text/plain","base64":"aGk="}}',
  ],
  [
    'a form that names its charset in _charset_',
    'name=Ren%E9&_charset_=windows-1252',
    FORM,
    '{"name":"René","_charset_":"windows-1252"}',
  ],
  [
    'a form in a charset of seven bits',
    'a=%1B%24B%24%22%1B%28B',
    `${FORM}; charset=iso-2022-jp`,
    '{"a":"あ"}',
  ],
  [
    'a multipart field in its own charset',
    form(part('a', 'caf\xe9', 'Content-Type: text/plain; charset=iso-8859-1'), part('b', 'caf\xc3\xa9')),
    MULTIPART,
    '{"a":"café","b":"café"}',
  ],
  [
    'Latin-1 that would also be UTF-8',
    form(part('a', '\xc3\xa9', 'content-type: text/plain;charset="ISO-8859-1"')),
    MULTIPART,
    '{"a":"Ã©"}',
  ],
  [
    'a multipart field in UTF-16',
    form(part('a', '\xfe\xff\x65\xe5', 'Content-Type: text/plain; charset=utf-16')),
    MULTIPART,
    '{"a":"日"}',
  ],
  [
    "a multipart field in the form's charset",
    form(part('caf\xe9', '\x80')),
    `${MULTIPART}; charset=windows-1252`,
    '{"café":"€"}',
  ],
  [
    'a multipart form with _charset_',
    form(part('a', '\xe9'), part('_charset_', 'latin1')),
    MULTIPART,
    '{"a":"é","_charset_":"latin1"}',
  ],
  ['a replacement character that was sent', form(part('a', '\xef\xbf\xbd')), MULTIPART, '{"a":"\ufffd"}'],
  [
    'transfer encodings',
    form(
      part('a', 'caf=C3=\r\n=A9', 'Content-Transfer-Encoding: quoted-printable'),
      part('a', 'Y2Fm\r\nw6k=', 'Content-Transfer-Encoding: BASE64'),
    ),
    MULTIPART,
    '{"a":["café","café"]}',
  ],
  [
    'empty fields, line breaks and quotes',
    form(part('a%22', ''), part('b\\"c', '\r\nx\r\n\r\n')),
    'multipart/form-data; boundary="b"',
    '{"a\\"":"","b\\"c":"\\r\\nx\\r\\n\\r\\n"}',
  ],
  [
    'a file, with its bytes and its name',
    form(part('f"; filename="\xc3\xa0.bin', '\xff\x00', 'Content-Type: image/png')),
    MULTIPART,
    '{"f":{"name":"à.bin","type":"image/png","base64":"/wA="}}',
  ],
  [
    'JSON as the payload of a multipart form',
    form(part('payload', '{"event":"play"}')),
    MULTIPART,
    '{"event":"play"}',
  ],
  ['plain text', 'door open', 'text/plain', '"door open"'],
  ['plain text that starts with a bracket', '[ALERT] door open', 'text/plain', '"[ALERT] door open"'],
  ['plain text that starts with a date', '[2024-12-31] open', 'text/plain', '"[2024-12-31] open"'],
  ['plain text that looks like numbers', '2024 12 31', 'text/plain', '"2024 12 31"'],
  ['numbers on lines of their own', '1\n2\n', undefined, '[1,2]'],
  ['objects with nothing between them', '{"a":1}{"a":2}', undefined, '[{"a":1},{"a":2}]'],
])('%s is read', (_, body, type, expected) => {
  expect(read(body, type)).toBe(expected);
});

test.each([
  ['broken JSON', '{"a":', FORM, 400, 'invalid_json'],
  ['XML', '<order id="1"/>', FORM, 400, 'invalid_json'],
  ['JSON that is not UTF-8', latin1('{"a":"\xeb"}'), undefined, 400, 'invalid_json'],
  ['a form that is not UTF-8', 'name=Zo%EB', FORM, 400, 'invalid_text'],
  ['a multipart form that is not UTF-8', latin1(multipart), MULTIPART, 400, 'invalid_text'],
  ['JSON in stray quotes', `'{"url":"x?a=1"}'`, FORM, 400, 'invalid_json'],
  ['129 levels', `${'['.repeat(129)}${']'.repeat(129)}`, undefined, 422, 'too_deep'],
  [
    'a field that is not UTF-8, beside a replacement character',
    form(part('a', '\xef\xbf\xbd'), part('b', 'caf\xe9')),
    MULTIPART,
    400,
    'invalid_text',
  ],
  [
    'a file name that is not UTF-8',
    form(part('f"; filename="caf\xe9.txt', 'x')),
    MULTIPART,
    400,
    'invalid_text',
  ],
  [
    'a field in an unknown charset',
    form(part('a', '\xe9', 'Content-Type: text/plain; charset=nope')),
    MULTIPART,
    400,
    'invalid_text',
  ],
  ['a multipart form that breaks off', multipart.slice(0, -9), MULTIPART, 400, 'invalid_form'],
  ['a part with no name', '--b\r\n\r\nx\r\n--b--', MULTIPART, 400, 'invalid_form'],
  [
    'broken base64',
    form(part('a', 'YQ==YQ==', 'Content-Transfer-Encoding: base64')),
    MULTIPART,
    400,
    'invalid_form',
  ],
  ['a date that is marked as JSON', '2024-12-31', undefined, 400, 'invalid_json'],
  ['broken JSON as text/plain', '{"a":', 'text/plain', 400, 'invalid_json'],
  ['plain text that is not UTF-8', latin1('caf\xe9'), 'text/plain', 400, 'invalid_json'],
])('%s is refused', (_, body, type, status, code) => {
  expect(read(body, type)).toEqual({ status, code });
});
