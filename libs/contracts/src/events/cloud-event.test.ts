import { Json } from '@hookyard/json';
import { structuredCloudEvent } from './cloud-event.js';
import { readEvent } from './read-event.js';

const attributes = { specversion: '1.0', type: 'order.paid', source: 'shop', id: '1' };

function documentOf(over, subject) {
  const prefix = over === 'HTTP' ? 'ce-' : 'ce_';
  const headers = Object.fromEntries(
    Object.entries({ ...attributes, subject }).map(([name, value]) => [prefix + name, value]),
  );
  return readEvent(new Json(structuredCloudEvent(over, headers, Buffer.from('{}'), 8))).document;
}

test.each([
  ['HTTP', 'Zo%C3%AB%20100%', 'Zoë 100%'],
  ['HTTP', Buffer.from('Zoë €').toString('latin1'), 'Zoë €'],
  ['HTTP', 'Zo\xeb %E2%82%AC', 'Zoë €'],
  ['HTTP', '"a \\"b\\" %41"', 'a "b" A'],
  ['HTTP', '%22a%22', '"a"'],
  ['HTTP', '"a" or "b"', '"a" or "b"'],
  ['Kafka', '"a"', '"a"'],
  ['Kafka', 'Zoë %C3', 'Zoë %C3'],
])('over %s, the header %j is read as %j', (over, header, text) => {
  expect(documentOf(over, header)).toBe(text);
});

test.each([
  ['HTTP', 'Zo%EB'],
  ['HTTP', '%C0%A0'],
  ['Kafka', Buffer.from('Zo\xeb', 'latin1').toString()],
])('over %s, the header %j is refused, since a byte of it would be replaced', (over, header) => {
  expect(() => documentOf(over, header)).toThrow('/subject: Its header is not UTF-8.');
});

test('data_base64 is refused if decoding would skip a part of it', () => {
  const dataOf = (base64) =>
    readEvent(Json.fromText(JSON.stringify({ ...attributes, data_base64: base64 }))).data.text;
  expect(['MTIzNA==', 'MTIz\r\nNA'].map(dataOf)).toEqual(['1234', '1234']);
  for (const broken of ['MTI=MzQ=', 'MT*z', 'MTIzN']) expect(() => dataOf(broken)).toThrow('Must be base64.');
});
