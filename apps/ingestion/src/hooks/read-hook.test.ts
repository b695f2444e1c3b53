import { refusalOf, RequestBody } from '@hookyard/platform';
import { readHook } from './read-hook.js';

const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data; boundary=b';
const latin1 = (text) => Buffer.from(text, 'latin1');

/** The JSON that a body is read as, or its refusal. */
async function read(body, type = 'application/json') {
  const bytes = Buffer.from(body);
  try {
    return (await readHook(new RequestBody(bytes, { 'content-type': type }), bytes, 128))?.json.text;
  } catch (error) {
    const { status, code } = refusalOf(error);
    return { status, code };
  }
}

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
])('%s is read', async (_, body, type, expected) => {
  expect(await read(body, type)).toBe(expected);
});

test.each([
  ['broken JSON', '{"a":', FORM, 400, 'invalid_json'],
  ['XML', '<order id="1"/>', FORM, 400, 'invalid_json'],
  ['JSON that is not UTF-8', latin1('{"a":"\xeb"}'), undefined, 400, 'invalid_json'],
  ['a form that is not UTF-8', 'name=Zo%EB', FORM, 400, 'invalid_text'],
  ['a multipart form that is not UTF-8', latin1(multipart), MULTIPART, 400, 'invalid_text'],
  ['JSON in stray quotes', `'{"url":"x?a=1"}'`, FORM, 400, 'invalid_json'],
  ['129 levels', `${'['.repeat(129)}${']'.repeat(129)}`, undefined, 422, 'too_deep'],
])('%s is refused', async (_, body, type, status, code) => {
  expect(await read(body, type)).toEqual({ status, code });
});
