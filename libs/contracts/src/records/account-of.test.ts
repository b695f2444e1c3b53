import { accountOfRecord } from './account-of.js';

test.each([
  ['event.published', '{"account":"acme","data":1}', 'acme'],
  ['event.published', '\ufeff {\n "data": {"account":"other"},\n "account": "ac\\u006de"\n}\n', 'acme'],
  ['event.published', '{"account":42}', '42'],
  ['event.published', '{"account":"a\\"b"}', 'a"b'],
  ['event.published', '{"data":{"account":"other"}}', ''],
  ['event.published', '{"account":"a\\', ''],
  ['event.published', 'not json {', ''],
  ['event.published', '', ''],
  [
    'delivery.requested',
    '{"delivery":{"label":"\\"account\\":\\"x\\"","account":"acme"}}\n{"account":"x"}',
    'acme',
  ],
  ['event.rejected', '{"account":null}\nbroken', ''],
])('on %s, %j is of the account %j', (topic, value, account) => {
  expect(accountOfRecord({ topic, value: Buffer.from(value) })).toBe(account);
});

test('a binary CloudEvent names its account in a header, whatever its data says', () => {
  const record = {
    topic: 'event.published',
    value: Buffer.from('{"account":"other"}'),
    headers: { ce_account: 'acme' },
  };
  expect(accountOfRecord(record)).toBe('acme');
});
