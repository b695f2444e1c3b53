import { maskCredentialUrls, maskEchoOfUrl } from './credential-urls.js';

test.each([
  [
    'Delivered to "https://hooks.zapier.com/hooks/catch/1234567/b3x9kq2/". Then to "https://erp.test/in/7".',
    'Delivered to "https://hooks.zapier.com/***". Then to "https://erp.test/in/7".',
  ],
  [
    'https://u:***@HOOKS.slack.com:443/services/T01/B01/***?a=***',
    'https://u:***@HOOKS.slack.com:443/***?a=***',
  ],
  ['"https://acme.webhook.office.com/webhookb2/***/IncomingWeb…"', '"https://acme.webhook.office.com/***"'],
  ['https://hooks.zapier.com/hooks/catch/1/{Zap id}/', 'https://hooks.zapier.com/***{Zap id}***'],
  ['https://hooks.zapier.com/', 'https://hooks.zapier.com/'],
  ['http://[/hooks/catch/1/a', 'http://[/hooks/catch/1/a'],
])('%s reads %s, however often it is masked', (text, masked) => {
  expect([maskCredentialUrls(text), maskCredentialUrls(masked)]).toEqual([masked, masked]);
});

test("a stored reply loses the parts of a credential URL's path that identify its owner", () => {
  const reply = 'No hook at /hooks/catch/1234567/b3x9kq2/';
  expect(maskEchoOfUrl(reply, 'https://hooks.zapier.com/hooks/catch/1234567/b3x9kq2/')).toBe(
    'No hook at /hooks/catch/***/***/',
  );
  expect(maskEchoOfUrl(reply, 'https://erp.test/1234567')).toBe(reply);
});
