import { verdictOn } from './verdict.js';

const xml = (code) => `<?xml version="1.0"?><Error><Code>${code}</Code><Message>Why.</Message></Error>`;
const json = (code, message = 'Why.') => JSON.stringify({ __type: `com.amazonaws.sqs#${code}`, message });

test.each([
  [503, xml('SlowDown'), 'unavailable', undefined],
  [400, xml('RequestTimeout'), 'unavailable', undefined],
  [409, xml('OperationAborted'), 'unavailable', undefined],
  [400, json('ThrottlingException'), 'unavailable', undefined],
  [403, json('RequestThrottled'), 'unavailable', undefined],
  [502, '<html>', 'unavailable', undefined],
  [403, xml('InvalidAccessKeyId'), 'refused', 'sign_in_failed'],
  [400, json('UnrecognizedClientException'), 'refused', 'sign_in_failed'],
  [403, xml('AccessDenied'), 'refused', 'http_status'],
  [410, '', 'refused', 'http_status'],
  [
    400,
    json('InvalidParameterValue', 'Message must be shorter than 1024 bytes.'),
    'refused',
    'body_too_large',
  ],
  [200, '<!DOCTYPE html>', 'refused', 'http_status'],
  [200, '{"MessageId":"1"}', undefined, undefined],
])('%d %s is %s', (status, body, expectedKind, expectedError) => {
  const { kind, error } = verdictOn('S3', status, body);
  expect([kind, error]).toEqual([expectedKind, expectedError]);
});

test('a reply from another region says where the bucket is', () => {
  expect(verdictOn('S3', 301, xml('PermanentRedirect'), 'eu-west-1').detail).toBe(
    'S3 answered 301 PermanentRedirect. Why. The bucket is in the region eu-west-1.',
  );
});
